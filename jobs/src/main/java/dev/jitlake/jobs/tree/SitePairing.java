package dev.jitlake.jobs.tree;

import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.tree.InlineTree.Site;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Pairs the sites of two trees by the rules of {@code compared/sites.sql}. A site pairs with the one at its place in the other
 * tree. But if the place of any call to its callee is uncertain, all those calls pair throughout the trees: equal verdicts
 * first, then equal outcomes, then the rest.
 */
final class SitePairing {
    private static final List<String> VERDICT = List.of("callee", "callee_signature", "outcome", "reason");
    private static final List<String> CALLEE = VERDICT.subList(0, 2);

    private static final Comparator<Site> BY_VERDICT = Comparator.<Site, String>comparing(
                    site -> site.decision().text("outcome"))
            .thenComparing(site -> !site.decision().has("reason"))
            .thenComparing(site -> Objects.toString(site.decision().get("reason"), ""));

    private final IdentityHashMap<Site, Site> partners = new IdentityHashMap<>();
    private final Set<List<@Nullable Object>> countedCallees = new HashSet<>();

    SitePairing(List<Site> base, List<Site> head, Map<Long, Long> baseOffsets) {
        Stream.concat(decisions(base), decisions(head))
                .filter(site -> !isPlaced(site))
                .forEach(site -> countedCallees.add(values(site, CALLEE)));
        pairByPlace(base, head, baseOffsets);
        for (int columns = VERDICT.size(); columns >= CALLEE.size(); columns--) {
            List<String> key = VERDICT.subList(0, columns);
            Function<Site, List<@Nullable Object>> keyOf = site -> values(site, key);
            match(countedAndUnpaired(base), keyOf, countedAndUnpaired(head), keyOf, this::pair);
        }
    }

    @Nullable
    Site partnerOf(Site site) {
        return partners.get(site);
    }

    boolean isCounted(Site site) {
        return isDecision(site) && countedCallees.contains(values(site, CALLEE));
    }

    private static boolean isPlaced(Site site) {
        return site.decision().has("call_offset")
                && (site.decision().isTrue("site_exact") || site.decision().isTrue("tree_exact"));
    }

    /** OpenJ9 also lists calls that were left without a verdict. */
    private static boolean isDecision(Site site) {
        return !site.decision().is("outcome", "called") || site.decision().has("reason");
    }

    private static List<@Nullable Object> placeOf(Site site, Map<Long, Long> moved) {
        List<@Nullable Object> place = values(site, isPlaced(site) ? CALLEE : VERDICT);
        if (isPlaced(site)) {
            place.add(moved.getOrDefault(
                    site.decision().integer("ordinal"), site.decision().integer("call_offset")));
        }
        return place;
    }

    /** It also pairs counted siblings with equal verdicts, so that those which are left are the likeliest to have changed. */
    private void pairByPlace(List<Site> base, List<Site> head, Map<Long, Long> baseOffsets) {
        Deque<Map.Entry<List<Site>, List<Site>>> bodies = new ArrayDeque<>(List.of(Map.entry(base, head)));
        while (!bodies.isEmpty()) {
            Map.Entry<List<Site>, List<Site>> body = bodies.remove();
            match(
                    body.getKey(),
                    site -> placeOf(site, Map.of()),
                    body.getValue(),
                    site -> placeOf(site, baseOffsets),
                    (before, after) -> {
                        bodies.add(Map.entry(before.children(), after.children()));
                        if (!(isCounted(before) || isCounted(after))
                                || values(before, VERDICT).equals(values(after, VERDICT))) {
                            pair(before, after);
                        }
                    });
        }
    }

    private void pair(Site base, Site head) {
        partners.put(base, head);
        partners.put(head, base);
    }

    private List<Site> countedAndUnpaired(List<Site> top) {
        return decisions(top)
                .filter(site -> isCounted(site) && !partners.containsKey(site))
                .sorted(BY_VERDICT)
                .toList();
    }

    /** The first site with a key goes with the other side's first, and so on. */
    private static void match(
            List<Site> base,
            Function<Site, List<@Nullable Object>> baseKey,
            List<Site> head,
            Function<Site, List<@Nullable Object>> headKey,
            BiConsumer<Site, Site> found) {
        Map<List<@Nullable Object>, Deque<Site>> waiting = new HashMap<>();
        head.forEach(site -> waiting.computeIfAbsent(headKey.apply(site), unused -> new ArrayDeque<>())
                .add(site));
        for (Site site : base) {
            Deque<Site> alike = waiting.get(baseKey.apply(site));
            if (alike != null && !alike.isEmpty()) {
                found.accept(site, alike.remove());
            }
        }
    }

    private static Stream<Site> decisions(List<Site> top) {
        return Branch.walk(top, Site::children).stream().map(Branch::node).filter(SitePairing::isDecision);
    }

    private static List<@Nullable Object> values(Site site, List<String> columns) {
        Line decision = site.decision();
        List<@Nullable Object> values = new ArrayList<>();
        columns.forEach(column -> values.add(decision.get(column)));
        return values;
    }
}
