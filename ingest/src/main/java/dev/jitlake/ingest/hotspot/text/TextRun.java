package dev.jitlake.ingest.hotspot.text;

import dev.jitlake.ingest.jvm.Verdict;
import dev.jitlake.ingest.jvm.RunMethods;
import dev.jitlake.ingest.jvm.RunMethod;
import dev.jitlake.ingest.jvm.RecorderRegime;
import dev.jitlake.ingest.jvm.JvmType;
import dev.jitlake.ingest.jvm.JvmMethod;
import dev.jitlake.ingest.jvm.InlineTree;
import dev.jitlake.ingest.jvm.Compilers;
import dev.jitlake.ingest.jvm.CompileTask;
import dev.jitlake.ingest.jvm.CallSite;
import java.util.ArrayList;
import dev.jitlake.schemas.Configuration;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.ingest.reader.RunPlan;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.CompileStatus;
import dev.jitlake.schemas.CounterRow;
import dev.jitlake.schemas.Ids;
import dev.jitlake.schemas.Outcome;
import dev.jitlake.schemas.RunKind;
import dev.jitlake.schemas.RunRow;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A process of which there is only text. */
public final class TextRun implements RunPlan {
    private static final int MAX_START_UP = 5000;

    private final ProcessText text;
    private final RunMethods methods = new RunMethods();
    private final Map<PrintedMethod, RunMethod> byPrintedName = new HashMap<>();
    private final RecorderRegime recorder = new RecorderRegime();
    private final List<CompileTask> startUp = new ArrayList<>();
    private boolean hasProgramBegun;
    private long failedForCodeCache;

    public TextRun(ProcessText text) {
        this.text = text;
    }

    @Override
    public String runId() {
        return Ids.run("hotspot", traces().get(0).probe().identity());
    }

    @Override
    public List<Trace> traces() {
        return text.parts();
    }

    @Override
    public RunRow read(RowSink sink, Map<String, String> labels) throws IOException {
        ProcessText.Totals totals = text.read(compile -> take(emitTree(compile, sink), sink));
        emitStartUp(sink);
        recorder.emitHeld(sink);
        methods.emit(sink, method -> null);
        sink.add(new CounterRow("made_not_entrant", null, totals.madeNotEntrant()));
        sink.add(new CounterRow("text_lines_unreadable", null, totals.unreadableLines()));
        sink.add(new CounterRow("text_decisions_without_compile", null, totals.decisionsWithoutCompile()));
        long full = Math.max(failedForCodeCache, totals.warnsOfFullCodeCache() ? 1 : 0);
        sink.count(CounterRow.CODE_CACHE_FULL, full > 0, full);
        RunRow run = new RunRow(RunKind.PROCESS, "hotspot", labels, totals.flags());
        run.instrumentation = text.isPrinted() ? "print" : "xlog";
        run.pid = text.pid();
        run.jitSettings = Configuration.ofSettings(run.runtime, null, run.flags);
        run.startedAt = traces().get(0).probe().startedAt();
        run.complete = totals.isWhole();
        run.lostEvents = run.complete && traces().stream().noneMatch(Trace::isPartial) ? 0L : null;
        return run;
    }

    /** Only the end of JFR's start-up shows that there was one, so the first compiles wait for the program's first. */
    private void take(CompileTask task, RowSink sink) {
        if (hasProgramBegun) {
            recorder.emit(task, sink);
            return;
        }
        JvmType type = task.method.name.type();
        recorder.request(task.row.compileId, RecorderRegime.ANY_THREAD, type);
        startUp.add(task);
        if (!RecorderRegime.isLibrary(type) || startUp.size() == MAX_START_UP) {
            emitStartUp(sink);
        }
    }

    private void emitStartUp(RowSink sink) {
        hasProgramBegun = true;
        startUp.forEach(task -> recorder.emit(task, sink));
        startUp.clear();
    }

    private CompileTask emitTree(PrintedCompile compile, RowSink sink) {
        RunMethod root = method(compile.method());
        CompilationRow row = new CompilationRow(compile.id(), root.use());
        CompileTask task = new CompileTask(row, root);
        row.status = compile.status;
        row.failureReason = compile.failure;
        failedForCodeCache += Compilers.failedForCodeCache(row) ? 1 : 0;
        row.startedNs = compile.startedNs();
        row.osrOffset = compile.osrOffset();
        row.isOsr = row.osrOffset != null;
        row.bytecodeBytes = compile.method().bytes();
        row.inlineCoverage = compile.coverage;
        if (compile.status == CompileStatus.WRAPPER) {
            row.tier = 0;
        } else {
            row.compiler = compile.isC1() ? Compilers.C1 : Compilers.C2;
            row.tier = Objects.requireNonNullElse(compile.tier(), Compilers.TOP_TIER);
            task.tree = treeOf(compile, root);
            task.tree.emit(row, sink);
        }
        return task;
    }

    private InlineTree treeOf(PrintedCompile compile, RunMethod root) {
        InlineTree tree = new InlineTree(root, compile.method().bytes(), compile.isDoubtful, "text");
        tree.root.exact = false;
        tree.isInOrder = compile.isInOrder;
        Map<Decision, CallSite> sites = new HashMap<>();
        for (Decision decision : compile.decisions) {
            Outcome outcome = decision.wording.outcome();
            String reason = decision.wording.reason();
            Verdict verdict = outcome == Outcome.INTRINSIC && reason == null
                    ? Verdict.INTRINSIC
                    : Verdict.of(outcome != Outcome.REFUSED, reason);
            RunMethod callee = method(decision.callee);
            CallSite site = new CallSite(verdict, callee);
            site.offset = decision.offset;
            // An abstract method prints 0 bytes, like a native one.
            boolean isNative = outcome == Outcome.INTRINSIC
                    || "native method".equals(reason)
                    || (callee.name.isLinker() && !compile.isC1());
            site.bytes = decision.callee.bytes() > 0 || isNative ? decision.callee.bytes() : CallSite.UNKNOWN;
            CallSite parent = decision.depth == 1 ? tree.root : sites.get(decision.parent);
            site.attachTo(parent);
            site.parentCertain = decision.isParentCertain;
            site.caller = parent != null && site.parentCertain && !compile.isDoubtful ? parent.callee : null;
            sites.put(decision, site);
            tree.sites.add(site);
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
