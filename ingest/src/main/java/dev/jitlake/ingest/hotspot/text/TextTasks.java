package dev.jitlake.ingest.hotspot.text;

import dev.jitlake.ingest.hotspot.life.CodeLife;
import dev.jitlake.ingest.jvm.CallSite;
import dev.jitlake.ingest.jvm.CompileTask;
import dev.jitlake.ingest.jvm.Compilers;
import dev.jitlake.ingest.jvm.InlineTree;
import dev.jitlake.ingest.jvm.JvmMethod;
import dev.jitlake.ingest.jvm.JvmType;
import dev.jitlake.ingest.jvm.RecorderRegime;
import dev.jitlake.ingest.jvm.RunMethod;
import dev.jitlake.ingest.jvm.RunMethods;
import dev.jitlake.ingest.jvm.Verdict;
import dev.jitlake.ingest.jvm.classfile.SourceLines;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.CompileStatus;
import dev.jitlake.schemas.InlineCoverage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns the finished compiles of a text into tasks, and emits their rows. */
final class TextTasks {
    private static final int MAX_START_UP = 5000;

    private final RowSink sink;
    private final UnparsedCalls unparsed;
    private final RunMethods methods = new RunMethods();
    private final Map<PrintedMethod, RunMethod> byPrintedName = new HashMap<>();
    private final RecorderRegime recorder;
    private final @Nullable CodeLife life;
    private final List<CompileTask> startUp = new ArrayList<>();
    private boolean hasProgramBegun;
    long failedForCodeCache;

    TextTasks(RowSink sink, UnparsedCalls unparsed, CompileIndex index) {
        this.recorder = index.recorder;
        // A text that prints the compiles of some methods only has no line for any end.
        this.life = index.madeNotEntrant > 0 && !index.hasGap ? index.life : null;
        this.unparsed = unparsed;
        this.sink = sink;
    }

    void finish(SourceLines lines) {
        emitStartUp();
        recorder.emitHeld(sink);
        lines.emitWith(methods, sink);
    }

    /** Only the end of JFR's start-up shows that there was one, so the first compiles wait for the program's first. */
    void add(PrintedCompile compile) {
        CompileTask task = emitTree(compile);
        if (hasProgramBegun) {
            emit(task);
            return;
        }
        JvmType type = task.method.name.type();
        recorder.request(task.row.compileId, RecorderRegime.ANY_THREAD, type);
        startUp.add(task);
        if (!RecorderRegime.isLibrary(type) || startUp.size() == MAX_START_UP) {
            emitStartUp();
        }
    }

    private void emitStartUp() {
        hasProgramBegun = true;
        startUp.forEach(this::emit);
        startUp.clear();
    }

    private void emit(CompileTask task) {
        if (life != null) {
            life.fill(task.row);
        }
        recorder.emit(task, sink);
    }

    private CompileTask emitTree(PrintedCompile compile) {
        RunMethod root = method(compile.method());
        CompilationRow row = new CompilationRow(compile.id(), root.use());
        CompileTask task = new CompileTask(row, root);
        row.status = compile.status;
        row.failureReason = compile.failure;
        failedForCodeCache += Compilers.failedForCodeCache(row) ? 1 : 0;
        long uptime = compile.header.stamp().uptimeNs();
        row.startedNs = uptime == Stamp.ABSENT ? null : uptime;
        row.osrOffset = compile.header.osrOffset();
        row.isOsr = row.osrOffset != null;
        row.bytecodeBytes = compile.method().bytes();
        row.inlineCoverage = compile.coverage;
        if (compile.end != null) {
            compile.end.fill(row, compile.header.stamp());
        }
        if (compile.status == CompileStatus.WRAPPER) {
            row.tier = 0;
        } else {
            row.compiler = compile.isC1() ? Compilers.C1 : Compilers.C2;
            row.tier = Objects.requireNonNullElse(compile.header.tier(), Compilers.TOP_TIER);
            task.tree = treeOf(compile, root);
            task.tree.emit(row, sink);
        }
        return task;
    }

    private InlineTree treeOf(PrintedCompile compile, RunMethod root) {
        InlineTree tree = new InlineTree(root, compile.method().bytes(), compile.isDoubtful, "text");
        Map<Decision, CallSite> sites = new HashMap<>();
        for (Decision decision : compile.decisions) {
            Verdict verdict = decision.wording.verdict();
            RunMethod callee = method(decision.callee);
            CallSite site = new CallSite(verdict, callee);
            site.offset = decision.offset;
            site.isInOrder = compile.isInOrder;
            // An abstract method prints 0 bytes, like a native one.
            boolean isNative = decision.wording.isIntrinsic()
                    || "native method".equals(verdict.reason())
                    || (callee.name.isLinker() && !compile.isC1());
            site.bytes = decision.callee.bytes() > 0 || isNative ? decision.callee.bytes() : CallSite.UNKNOWN;
            CallSite parent = decision.depth == 1 ? tree.root : sites.get(decision.parent);
            site.attachTo(parent);
            site.parentCertain = decision.isParentCertain;
            site.caller = parent != null && site.parentCertain && !compile.isDoubtful ? parent.callee : null;
            sites.put(decision, site);
            tree.sites.add(site);
        }
        if (!compile.isC1()) {
            TypeProfiles.attach(compile.decisions, sites);
        }
        if (!compile.isC1() && compile.coverage == InlineCoverage.ALL) {
            unparsed.find(tree, compile.decisions);
        }
        return tree;
    }

    private RunMethod method(PrintedMethod printed) {
        return byPrintedName.computeIfAbsent(printed, unused -> {
            RunMethod method =
                    methods.of(JvmMethod.ofName(JvmType.of(printed.holder()), printed.name(), printed.bytes()));
            method.sawBytes(printed.bytes() > 0 ? printed.bytes() : RunMethod.UNKNOWN);
            return method;
        });
    }
}
