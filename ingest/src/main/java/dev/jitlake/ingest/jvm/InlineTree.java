package dev.jitlake.ingest.jvm;

import com.carrotsearch.hppc.LongIntHashMap;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.Identity;
import dev.jitlake.schemas.Ids;
import dev.jitlake.schemas.InlineCoverage;
import dev.jitlake.schemas.InlineRow;
import dev.jitlake.schemas.Outcome;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The decisions of one attempt at a compile, in the order in which they were made. Every JVM reader builds one, and
 * only {@link #emit} turns call sites into rows of {@code inlines}.
 */
public final class InlineTree {
    /** Forced inlines stop at 100 levels. */
    public static final int MAX_DEPTH = 1000;

    /** The node limit ends a real compile at some thousands. */
    public static final int MAX_DECISIONS = 200_000;

    public final CallSite root;
    public final ArrayList<CallSite> sites = new ArrayList<>();

    /** Null unless the trace lists them all. */
    public @Nullable List<Elimination> eliminations;

    /** True for a tree that was rebuilt from flat events, or from lines that may be another compile's. */
    private final boolean inferred;

    private final String sizeSource;
    private boolean isPlaced;

    public InlineTree(RunMethod method, int bytes, boolean inferred, String sizeSource) {
        this.root = new CallSite(Verdict.of(true, null), method);
        this.inferred = inferred;
        this.sizeSource = sizeSource;
        root.bytes = bytes;
        root.depth = 0;
        root.id = method.name.id();
        root.exact = method.name.identity() == Identity.EXACT;
    }

    /** Emits the decisions, and fills in the compilation's totals as far as its coverage allows. */
    public void emit(CompilationRow compilation, RowSink sink) {
        if (!isPlaced) {
            placeSites();
        }
        int[] counts = new int[Outcome.values().length];
        int ordinal = 0;
        long inlinedBytes = 0;
        boolean sizesKnown = true;
        InlineCoverage coverage = compilation.inlineCoverage;
        boolean hasSize = root.bytes != CallSite.UNKNOWN && (coverage == InlineCoverage.ALL || !inferred);
        InlineRow row = new InlineRow(Outcome.INLINED);
        row.compileId = compilation.compileId;
        compilation.parseNodes = root.parseNodes < 0 ? null : root.parseNodes;
        Map<VirtualCall, List<CallSite>> virtualCalls = new LinkedHashMap<>();
        for (CallSite site : sites) {
            if (site.superseded) {
                continue;
            }
            site.ordinal = ++ordinal;
            fill(row, site);
            row.treeBytesBefore = hasSize && sizesKnown && site.isInOrder ? narrow(root.bytes + inlinedBytes) : null;
            sink.add(row);
            if (site.virtualCall != null) {
                virtualCalls
                        .computeIfAbsent(site.virtualCall, call -> new ArrayList<>(2))
                        .add(site);
            }
            counts[site.verdict.outcome().ordinal()]++;
            if (site.isInlined()) {
                sizesKnown &= site.bytes != CallSite.UNKNOWN;
                inlinedBytes += site.bytes;
            }
        }
        virtualCalls.forEach((call, decisions) -> call.emit(compilation.compileId, decisions, sink));
        if (eliminations != null) {
            eliminations.forEach(elimination -> sink.add(elimination.row(compilation.compileId)));
            compilation.eliminationCount = eliminations.size();
        }
        if (coverage == InlineCoverage.ALL || coverage == InlineCoverage.SUCCESSES) {
            compilation.inlinedBytes = sizesKnown ? narrow(inlinedBytes) : null;
            compilation.inlineCount = counts[Outcome.INLINED.ordinal()];
        }
        if (coverage == InlineCoverage.ALL) {
            compilation.refusalCount = counts[Outcome.REFUSED.ordinal()];
            // JFR does not report C2's intrinsics, nor Graal those that its parser's plugins make.
            boolean hasAll = Compilers.C1.equals(compilation.compiler)
                    || !(inferred || Compilers.JVMCI.equals(compilation.compiler));
            compilation.intrinsicCount = hasAll ? counts[Outcome.INTRINSIC.ordinal()] : null;
        }
    }

    private static @Nullable Integer narrow(long bytes) {
        return bytes > Integer.MAX_VALUE ? null : (int) bytes;
    }

    /** The first step of {@link #emit}. Any thread may take it beforehand, once the tree is final. */
    public void placeSites() {
        isPlaced = true;
        LongIntHashMap occurrences = new LongIntHashMap(sites.size());
        for (CallSite site : sites) {
            if (!site.superseded) {
                place(site, occurrences);
            }
        }
    }

    /** Gives a site its depth and its {@code site_id}, which hashes the path from the root. */
    private void place(CallSite site, LongIntHashMap occurrences) {
        CallSite parent = site.parent;
        boolean placed = parent != null && parent.depth != CallSite.UNKNOWN;
        long parentId = parent != null && placed ? parent.id : ~root.id;
        long calleeId = site.callee == null ? 0 : site.callee.name.stableId();
        long first = Ids.site(parentId, site.offset, calleeId, 0);
        int occurrence = occurrences.addTo(first, 1) - 1;
        site.id = occurrence == 0 ? first : Ids.site(parentId, site.offset, calleeId, occurrence);
        if (parent != null && placed) {
            site.depth = parent.depth + 1;
            site.parentCertain &= parent.parentCertain;
            site.exact = parent.exact
                    && site.parentCertain
                    && site.offset != CallSite.UNKNOWN
                    && (site.callee == null || site.callee.name.identity() != Identity.NAME_ONLY);
        }
    }

    /** One row serves the whole tree, so each column must be set for every site. */
    private void fill(InlineRow row, CallSite site) {
        Verdict verdict = site.verdict;
        row.outcome = verdict.outcome();
        row.ordinal = site.ordinal;
        row.parentOrdinal = site.parent == null || site.parent.ordinal == 0 ? null : site.parent.ordinal;
        row.depth = site.depth == CallSite.UNKNOWN ? null : site.depth;
        row.siteId = site.id;
        row.siteExact = site.exact;
        row.treeExact = !inferred && site.depth != CallSite.UNKNOWN && site.parentCertain;
        row.callerId = site.caller == null ? null : site.caller.useCallAt(site.offset);
        row.callOffset = site.offset == CallSite.UNKNOWN ? null : site.offset;
        row.reason = verdict.reason();
        row.reasonDetail = site.reasonDetail;
        row.reasonClass = verdict.reasonClass();
        long count = site.virtualCall == null ? site.callCount : site.virtualCall.countAt(site);
        row.callCount = count < 0 ? null : count;
        row.siteCount = count == site.callCount ? null : site.callCount;
        row.isGuarded = (site.virtualCall != null && site.virtualCall.guards(site)) ? true : null;
        row.callerCount = site.callerCount < 0 ? null : site.callerCount;
        row.countScale = site.callerScale == null ? null : site.callerScale.factor();
        row.calleeCount = site.calleeCount < 0 ? null : site.calleeCount;
        row.calleeCompileId = site.calleeCodeId < 0 ? null : site.calleeCodeId;
        row.parseNodes = site.parseNodes < 0 ? null : site.parseNodes;
        row.calleeId = site.callee == null ? null : site.callee.use();
        row.calleeBytes = site.bytes == CallSite.UNKNOWN ? null : site.bytes;
        row.calleeBytesSource =
                site.bytes == CallSite.UNKNOWN ? null : Objects.requireNonNullElse(site.sizeSource, sizeSource);
        if (site.callee != null) {
            site.callee.forceInline |= "force inline by annotation".equals(verdict.reason());
        }
    }
}
