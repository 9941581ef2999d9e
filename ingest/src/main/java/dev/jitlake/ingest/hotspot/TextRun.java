package dev.jitlake.ingest.hotspot;

import dev.jitlake.ingest.hotspot.text.Compile;
import dev.jitlake.ingest.hotspot.text.Decision;
import dev.jitlake.ingest.hotspot.text.PrintedMethod;
import dev.jitlake.ingest.hotspot.text.ProcessText;
import dev.jitlake.ingest.trace.RowSink;
import dev.jitlake.ingest.trace.RunPlan;
import dev.jitlake.ingest.trace.Trace;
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
import java.util.TreeMap;

/** A process of which there is only text. */
final class TextRun implements RunPlan {
    private final ProcessText text;
    private final RunMethods methods = new RunMethods();
    private final Map<PrintedMethod, RunMethod> byPrintedName = new HashMap<>();

    TextRun(ProcessText text) {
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
        ProcessText.Totals totals = text.read(compile -> emit(compile, sink));
        methods.emit(sink, method -> null);
        sink.add(new CounterRow("made_not_entrant", null, totals.madeNotEntrant()));
        sink.add(new CounterRow("text_lines_unreadable", null, totals.unreadableLines()));
        sink.add(new CounterRow("text_decisions_without_compile", null, totals.decisionsWithoutCompile()));
        RunRow run = new RunRow(RunKind.PROCESS, "hotspot", labels, new TreeMap<>());
        run.instrumentation = text.isPrinted() ? "print" : "xlog";
        run.pid = text.pid();
        run.jitSettings = Map.of();
        run.startedAt = traces().get(0).probe().startedAt();
        run.complete = totals.isWhole();
        run.lostEvents = run.complete && traces().stream().noneMatch(Trace::isPartial) ? 0L : null;
        return run;
    }

    private void emit(Compile compile, RowSink sink) {
        RunMethod root = method(compile.method());
        CompilationRow row = new CompilationRow(compile.id(), root.use());
        row.status = compile.status;
        row.failureReason = compile.failure;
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
            treeOf(compile, root).emit(row, sink);
        }
        sink.add(row);
    }

    private InlineTree treeOf(Compile compile, RunMethod root) {
        InlineTree tree = new InlineTree(root, compile.method().bytes(), compile.isDoubtful, "text");
        tree.root.exact = false;
        tree.isInOrder = compile.isInOrder;
        Map<Decision, Site> sites = new HashMap<>();
        for (Decision decision : compile.decisions) {
            Outcome outcome = decision.wording.outcome();
            String reason = decision.wording.reason();
            Verdict verdict = outcome == Outcome.INTRINSIC && reason == null
                    ? Verdict.INTRINSIC
                    : Verdict.of(outcome != Outcome.REFUSED, reason);
            RunMethod callee = method(decision.callee);
            Site site = new Site(verdict, callee);
            site.offset = decision.offset;
            // An abstract method prints 0 bytes, like a native one.
            boolean isNative = outcome == Outcome.INTRINSIC
                    || "native method".equals(reason)
                    || (callee.name.isLinker() && !compile.isC1());
            site.bytes = decision.callee.bytes() > 0 || isNative ? decision.callee.bytes() : Site.UNKNOWN;
            Site parent = decision.depth == 1 ? tree.root : sites.get(decision.parent);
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
