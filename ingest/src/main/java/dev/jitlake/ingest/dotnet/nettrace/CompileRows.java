package dev.jitlake.ingest.dotnet.nettrace;

import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.LongIntHashMap;
import com.carrotsearch.hppc.sorting.IndirectSort;
import dev.jitlake.ingest.dotnet.clr.Tier;
import dev.jitlake.ingest.dotnet.eventpipe.TraceHeader;
import dev.jitlake.ingest.dotnet.events.Compile;
import dev.jitlake.ingest.dotnet.events.Decision;
import dev.jitlake.ingest.dotnet.events.EventScan;
import dev.jitlake.ingest.dotnet.events.LoadedModule;
import dev.jitlake.ingest.dotnet.events.MethodName;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.CompileStatus;
import dev.jitlake.schemas.Ids;
import dev.jitlake.schemas.InlineCoverage;
import dev.jitlake.schemas.TailCallRow;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Emits the journal's compilations with their decisions. */
final class CompileRows {
    private static final List<String> TAIL_CALL_KINDS = List.of("jump", "loop", "stub");
    private static final Set<Tier> HIGHER_TIERS =
            EnumSet.of(Tier.TIER1, Tier.INSTRUMENTED_TIER0, Tier.INSTRUMENTED_TIER1);

    long finished;
    long unfinished;

    private final EventScan scan;
    private final InlineRows.Run run;
    private final TraceHeader header;
    private final Regimes regimes;
    private final DynamicPgo pgo;

    CompileRows(EventScan scan, InlineRows.Run run, TraceHeader header, Regimes regimes, DynamicPgo pgo) {
        this.scan = scan;
        this.run = run;
        this.header = header;
        this.regimes = regimes;
        this.pgo = pgo;
    }

    void emit() {
        int[] ids = idsInTimeOrder(scan.jit.times);
        for (scan.compilations.rewind(); scan.compilations.hasMore(); ) {
            Compile compile = Compile.read(scan.compilations, scan.symbols.roots);
            // An end alone is what is left after a loss, unless the recording took no starts at all.
            if (compile.hasStart || scan.jit.totals.started == 0) {
                CompilationRow row = row(ids[compile.number], compile);
                if (!compile.decisions.isEmpty() || row.inlineCoverage == InlineCoverage.ALL) {
                    new InlineRows(run, compile, row).emit();
                    emitTailCalls(compile, row);
                }
                run.sink().add(row);
            }
        }
    }

    /** Jobs take the highest id for the last compilation, and the file is not in time order across threads. */
    private static int[] idsInTimeOrder(LongArrayList times) {
        int[] order = IndirectSort.mergesort(0, times.size(), (a, b) -> Long.compare(times.get(a), times.get(b)));
        int[] ids = new int[order.length];
        for (int rank = 0; rank < order.length; rank++) {
            ids[order[rank]] = rank + 1;
        }
        return ids;
    }

    private CompilationRow row(int id, Compile compile) {
        CompilationRow row = new CompilationRow(id, run.methods().of(compile.root));
        row.compiler = "ryujit";
        row.regime = regimes.of(compile);
        row.bytecodeBytes = known(compile.ilBytes);
        row.codeBytes = known(compile.codeBytes);
        row.allocatedBytes = compile.allocatedBytes == Compile.UNKNOWN ? null : (long) compile.allocatedBytes;
        row.startedNs = compile.hasStart ? header.nanos(compile.startTicks - header.startTicks()) : null;
        if (compile.selfTicks != Compile.UNKNOWN) {
            row.jitTimeNs = header.nanos(compile.selfTicks);
            row.timeSource = "nettrace";
        }
        Tier tier = compile.tier();
        if (tier != null) {
            (tier == Tier.TIER0 ? pgo.firstTierOf(compile.root) : tier).applyTo(row);
            row.profileKind = pgo.isAfterProfile(compile) ? "instrumented" : null;
        }
        if (compile.isFinished() && scan.jit.totals.knowsPromotions()) {
            // The background thread also compiles the static constructors and stubs that it runs.
            row.isPromotion = compile.isInBackground && tier != null && HIGHER_TIERS.contains(tier);
        }
        if (compile.isFinished()) {
            finished++;
        } else {
            unfinished++;
            row.status = CompileStatus.UNFINISHED;
        }
        if (compile.hasStart && scan.jit.totals.hasDecisions()) {
            row.inlineCoverage = compile.isFinished() ? InlineCoverage.ALL : InlineCoverage.PARTIAL;
        }
        return row;
    }

    private static @Nullable Integer known(int value) {
        return value == Compile.UNKNOWN ? null : value;
    }

    private void emitTailCalls(Compile compile, CompilationRow compilation) {
        LongIntHashMap occurrences = new LongIntHashMap();
        int ordinal = 0;
        for (Decision decision : compile.decisions) {
            if (!decision.isInline) {
                TailCallRow row = new TailCallRow(compilation.compileId, ++ordinal, decision.succeeded);
                long callee = decision.callee == MethodName.NONE ? 0 : scan.symbols.names.get(decision.callee).id;
                row.siteId = Ids.site(compilation.methodId, Decision.UNKNOWN, callee, occurrences.addTo(callee, 1) - 1);
                boolean isInRoot = decision.caller == compile.root.name().index;
                row.callerId = isInRoot ? Long.valueOf(compilation.methodId) : idOf(decision.caller, null);
                row.calleeId = idOf(decision.callee, isInRoot ? compile.root.module() : null);
                row.isExplicit = decision.isExplicit;
                if (decision.succeeded) {
                    boolean isKnown = decision.detail >= 0 && decision.detail < TAIL_CALL_KINDS.size();
                    row.kind = isKnown ? TAIL_CALL_KINDS.get(decision.detail) : "kind " + decision.detail;
                } else {
                    row.reason = scan.symbols.texts.get(decision.detail);
                }
                run.sink().add(row);
            }
        }
    }

    private @Nullable Long idOf(int name, @Nullable LoadedModule from) {
        return name == MethodName.NONE ? null : run.methods().of(scan.symbols.names.get(name), from);
    }
}
