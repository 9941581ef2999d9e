package dev.jitlake.ingest.dotnet.nettrace;

import com.carrotsearch.hppc.LongIntHashMap;
import dev.jitlake.ingest.dotnet.clr.ClrMethod;
import dev.jitlake.ingest.dotnet.events.Compile;
import dev.jitlake.ingest.dotnet.events.Decision;
import dev.jitlake.ingest.dotnet.events.Definition;
import dev.jitlake.ingest.dotnet.events.LoadedModule;
import dev.jitlake.ingest.dotnet.events.MethodName;
import dev.jitlake.ingest.dotnet.events.Root;
import dev.jitlake.ingest.dotnet.events.Symbols;
import dev.jitlake.ingest.dotnet.metadata.MethodDef;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.Ids;
import dev.jitlake.schemas.InlineCoverage;
import dev.jitlake.schemas.InlineRow;
import dev.jitlake.schemas.Outcome;
import dev.jitlake.schemas.Reasons;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Places one compilation's inline decisions in its tree, as far as the events allow, and emits them.
 *
 * <p>A success always names the root as its caller, so only the tree gives its parent. A refusal that is made while the
 * JIT reads an inlinee's IL names that inlinee, and comes just before the decision on it; here it follows that decision.
 * Every other refusal names the root, which is certain only as long as nothing has been inlined.
 */
final class InlineRows {
    private static final String MARKED = "marked NoInlining";

    /** What the compilations of one run share. */
    record Run(Symbols symbols, MethodIds methods, IlSizes sizes, IlLimits limits, boolean hasOffsets, RowSink sink) {}

    /** A method that holds calls: the root, or an inlinee. */
    private record Body(
            @Nullable Long methodId,
            @Nullable LoadedModule module,
            @Nullable Integer ordinal,
            @Nullable Integer depth,
            long siteId,
            boolean isSiteExact) {}

    private final Run run;
    private final Compile compile;
    private final CompilationRow compilation;
    private final LongIntHashMap occurrences;

    /** The root, then the successful inlines. */
    private final List<Body> nodes = new ArrayList<>();

    /** Stands for a caller that is unknown; it has a module while all that was inlined is of the root's. */
    private Body somewhere;

    private int ordinal;
    private int refusals;
    private long inlinedBytes;
    private boolean areSizesKnown = true;

    InlineRows(Run run, Compile compile, CompilationRow compilation) {
        this.run = run;
        this.compile = compile;
        this.compilation = compilation;
        this.occurrences = new LongIntHashMap(compile.decisions.size());
        Root root = compile.root;
        // A dynamic method's module is not where its IL came from.
        LoadedModule module = root.definition() == null ? null : root.module();
        nodes.add(new Body(compilation.methodId, module, null, 0, compilation.methodId, run.methods.isExact(root)));
        somewhere = unplaced(null, module);
    }

    private Body unplaced(@Nullable Long methodId, @Nullable LoadedModule module) {
        return new Body(methodId, module, null, null, ~compilation.methodId, false);
    }

    /** Also fills in the compilation's totals. */
    void emit() {
        List<Decision> inInlinee = new ArrayList<>();
        for (Decision decision : compile.decisions) {
            if (!decision.isInline) {
                continue;
            } else if (!decision.succeeded && decision.caller != compile.root.name().index) {
                if (!inInlinee.isEmpty() && inInlinee.get(0).caller != decision.caller) {
                    emitAll(inInlinee, null);
                }
                inInlinee.add(decision);
                continue;
            }
            Body inlinee = emit(decision, parentOf(decision));
            emitAll(inInlinee, !inInlinee.isEmpty() && inInlinee.get(0).caller == decision.callee ? inlinee : null);
        }
        emitAll(inInlinee, null);
        if (compilation.inlineCoverage == InlineCoverage.ALL) {
            compilation.inlineCount = nodes.size() - 1;
            compilation.refusalCount = refusals;
            compilation.inlinedBytes = areSizesKnown ? (int) inlinedBytes : null;
        }
    }

    private Body parentOf(Decision decision) {
        if (decision.succeeded) {
            return decision.parentNode == Decision.UNKNOWN ? somewhere : nodes.get(decision.parentNode);
        }
        return nodes.size() == 1 ? nodes.get(0) : somewhere;
    }

    /** @param inlinee null if their caller was not inlined in the end */
    private void emitAll(List<Decision> refusalsInInlinee, @Nullable Body inlinee) {
        for (Decision refusal : refusalsInInlinee) {
            Long caller = inlinee != null || refusal.caller == MethodName.NONE
                    ? null
                    : run.methods.of(run.symbols.names.get(refusal.caller), somewhere.module);
            emit(refusal, inlinee != null ? inlinee : unplaced(caller, null));
        }
        refusalsInInlinee.clear();
    }

    /** Returns the inlinee, for a success. */
    private @Nullable Body emit(Decision decision, Body parent) {
        InlineRow row = new InlineRow(decision.succeeded ? Outcome.INLINED : Outcome.REFUSED);
        row.compileId = compilation.compileId;
        row.ordinal = ++ordinal;
        row.callerId = parent.methodId;
        row.parentOrdinal = parent.ordinal;
        row.depth = parent.depth == null ? null : parent.depth + 1;
        row.treeExact = compile.hasTree && parent.depth != null;
        row.callOffset = run.hasOffsets && decision.offset != Decision.UNKNOWN ? decision.offset : null;
        if (areSizesKnown && compile.ilBytes != Compile.UNKNOWN) {
            row.treeBytesBefore = (int) (compile.ilBytes + inlinedBytes);
        }
        MethodName callee = decision.callee == MethodName.NONE ? null : run.symbols.names.get(decision.callee);
        Definition definition =
                decision.definition == Definition.NONE ? null : run.symbols.definitions.get(decision.definition);
        Match match = Match.NONE;
        if (definition != null) {
            row.calleeId = run.methods.of(definition);
            match = run.sizes.of(definition);
        } else if (callee != null) {
            row.calleeId = run.methods.of(callee, parent.module);
            match = run.sizes.of(callee, parent.module);
        }
        if (match.ilBytes() != MethodDef.UNKNOWN) {
            row.calleeBytes = match.ilBytes();
            row.calleeBytesSource = match.source();
        }
        identifySite(row, parent, callee == null ? 0 : callee.id);
        if (!decision.succeeded) {
            explain(row, decision, callee, match);
        }
        run.sink.add(row);
        return decision.succeeded ? grow(row, definition != null ? definition.module : match.module()) : null;
    }

    private void identifySite(InlineRow row, Body parent, long callee) {
        int offset = row.callOffset == null ? Decision.UNKNOWN : row.callOffset;
        long first = Ids.site(parent.siteId, offset, callee, 0);
        int occurrence = occurrences.addTo(first, 1) - 1;
        row.siteId = occurrence == 0 ? first : Ids.site(parent.siteId, offset, callee, occurrence);
        row.siteExact = parent.isSiteExact && row.callOffset != null;
    }

    private void explain(InlineRow row, Decision refusal, @Nullable MethodName callee, Match match) {
        refusals++;
        String reason = run.symbols.texts.get(refusal.detail);
        row.reason = reason;
        if (callee != null && reason.equals(ClrMethod.CACHED_REFUSAL)) {
            row.cachedCause = match.isNoInlining() ? MARKED : callee.refusalBy(compile.lastTicks);
        }
        row.reasonClass = Reasons.classOf(row.cachedCause != null ? row.cachedCause : reason);
        if (callee != null && reason.equals(IlLimits.REASON)) {
            MethodName caller = refusal.caller == MethodName.NONE ? null : run.symbols.names.get(refusal.caller);
            row.limitFlag = run.limits.flagOf(compile, caller, callee, row.calleeBytes);
        } else if (callee != null && IlLimits.REASON.equals(row.cachedCause)) {
            row.limitFlag = run.limits.cachedFlagOf(callee, row.calleeBytes);
        }
    }

    private Body grow(InlineRow row, @Nullable LoadedModule module) {
        Body inlinee = new Body(row.calleeId, module, row.ordinal, row.depth, row.siteId, row.siteExact);
        nodes.add(inlinee);
        if (somewhere.module != null && !somewhere.module.equals(module)) {
            somewhere = unplaced(null, null);
        }
        areSizesKnown &= row.calleeBytes != null;
        inlinedBytes += row.calleeBytes == null ? 0 : row.calleeBytes;
        return inlinee;
    }
}
