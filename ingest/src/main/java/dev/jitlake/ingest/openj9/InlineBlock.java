package dev.jitlake.ingest.openj9;

import dev.jitlake.ingest.jvm.CallSite;
import dev.jitlake.ingest.jvm.InlineTree;
import dev.jitlake.ingest.jvm.RunMethod;
import dev.jitlake.ingest.jvm.Verdict;
import dev.jitlake.ingest.openj9.InlineLine.Call;
import dev.jitlake.ingest.openj9.InlineLine.Called;
import dev.jitlake.ingest.openj9.InlineLine.Inlined;
import dev.jitlake.ingest.openj9.InlineLine.Opening;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.InlineCoverage;
import dev.jitlake.schemas.Outcome;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The inline tree of one compilation. The log lists what was inlined and which calls are left, but no refusal. An
 * inlined call names its parent by index, and one that is left has only the hash of its caller:
 *
 * <pre>{@code
 * #0: a1 #-1 inlined a1@5 -> b2     in the root, a1
 * #1: a1 #0 inlined b2@3 -> d4      below #0
 * a1 coldCalled a1@5 -> b2          the slow path behind the guard of #0: no row
 * a1 called b2@12 -> e5             below #0, but without a known parent had b2 been inlined twice
 * }</pre>
 */
final class InlineBlock {
    private static final Verdict INLINED = new Verdict(Outcome.INLINED, null, null);
    private static final Verdict CALLED = new Verdict(Outcome.CALLED, null, null);

    /** The root, or a method that was inlined. */
    private record Body(CallSite site, String hash) {}

    private record Place(String callerHash, int offset) {}

    final Opening opening;

    /** The block that stood at the same address, and whose compilation had not ended, when this one began. */
    @Nullable
    InlineBlock earlier;

    private final List<Inlined> inlined = new ArrayList<>();
    private final Set<Call> left = new LinkedHashSet<>();
    private boolean isBroken;

    InlineBlock(Opening opening) {
        this.opening = opening;
    }

    void add(InlineLine line) {
        if (line instanceof Called called) {
            left.add(called.call());
        } else if (line instanceof Inlined inline) {
            int last = inlined.isEmpty() ? -1 : inlined.get(inlined.size() - 1).index();
            if (inline.index() > last && inline.index() < opening.count()) {
                inlined.add(inline);
            } else {
                isBroken = true;
            }
        }
    }

    boolean isWhole() {
        return !isBroken && inlined.size() == opening.count();
    }

    /** Since 0.53, relocating an AOT body prints its tree once more, without the calls that are left. */
    boolean mayRepeat(InlineBlock first) {
        return left.isEmpty() && opening.count() == first.opening.count();
    }

    /** Emits the tree, and fills in the compilation's totals if it is whole. */
    void emit(CompilationRow compilation, RunMethod root, MethodNames methods, RowSink sink) {
        int rootBytes = Objects.requireNonNullElse(compilation.bytecodeBytes, CallSite.UNKNOWN);
        InlineTree tree = new InlineTree(root, rootBytes, false, "vlog");
        Map<Integer, Body> byIndex = new HashMap<>(Map.of(-1, new Body(tree.root, opening.rootHash())));
        Map<String, List<CallSite>> byHash = new HashMap<>();
        byHash.put(opening.rootHash(), new ArrayList<>(List.of(tree.root)));
        // The copies of a caller in which the call at an offset was inlined, by their index.
        Map<Place, Set<Integer>> inlinedAt = new HashMap<>();
        for (Inlined line : inlined) {
            Call call = line.call();
            RunMethod callee = methods.callee(call.callee());
            CallSite site = site(INLINED, call, callee, byHash.getOrDefault(call.callerHash(), List.of()));
            Body named = byIndex.get(line.parent());
            site.parent = named != null && named.hash.equals(call.callerHash()) ? named.site : null;
            site.isInOrder = isWhole();
            callee.sawBytes(site.bytes);
            tree.sites.add(site);
            byIndex.put(line.index(), new Body(site, call.calleeHash()));
            byHash.computeIfAbsent(call.calleeHash(), unused -> new ArrayList<>())
                    .add(site);
            inlinedAt
                    .computeIfAbsent(new Place(call.callerHash(), call.offset()), unused -> new HashSet<>())
                    .add(line.parent());
        }
        for (Call call : left) {
            List<CallSite> callers = byHash.getOrDefault(call.callerHash(), List.of());
            Set<Integer> guarded = inlinedAt.get(new Place(call.callerHash(), call.offset()));
            if (guarded == null || guarded.size() < callers.size()) {
                CallSite site = site(CALLED, call, methods.callee(call.callee()), callers);
                site.parent = callers.size() == 1 && isWhole() ? callers.get(0) : null;
                site.isInOrder = false;
                tree.sites.add(site);
            }
        }
        compilation.inlineCoverage = isWhole() ? InlineCoverage.SUCCESSES : InlineCoverage.PARTIAL;
        tree.emit(compilation, sink);
    }

    /** @param callers the bodies of the call's caller */
    private static CallSite site(Verdict verdict, Call call, RunMethod callee, List<CallSite> callers) {
        CallSite site = new CallSite(verdict, callee);
        site.caller = callers.isEmpty() ? null : callers.get(0).callee;
        site.offset = Math.max(call.offset(), CallSite.UNKNOWN);
        site.bytes = Math.max(call.bytes(), CallSite.UNKNOWN);
        return site;
    }
}
