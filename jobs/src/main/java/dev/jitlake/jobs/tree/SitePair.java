package dev.jitlake.jobs.tree;

import dev.jitlake.jobs.Result.Line;
import dev.jitlake.jobs.tree.InlineTree.Site;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One call site on the base and on the head. At least one side has it. */
record SitePair(@Nullable Site base, @Nullable Site head) {
    /** What became of a site, with its mark in a drawing. */
    enum Change {
        SAME("same", ' '),
        FLIPPED("flipped", '!'),
        REASON("reason", '~'),
        BASE_ONLY("base only", '-'),
        HEAD_ONLY("head only", '+');

        final String text;
        final char mark;

        Change(String text, char mark) {
            this.text = text;
            this.mark = mark;
        }
    }

    private static final List<String> PLACE = List.of("call_offset", "callee", "callee_signature");
    private static final List<String> CALLEE = List.of("callee", "callee_signature");
    private static final List<String> CALLEE_AND_OUTCOME = List.of("callee", "callee_signature", "outcome");
    private static final List<String> CALLEE_AND_VERDICT = List.of("callee", "callee_signature", "outcome", "reason");

    /**
     * Pairs the calls of one body. With offsets, that is by offset, callee and occurrence, as in {@code site_id}. Without,
     * a callee's equal verdicts pair first, so that a change of order is no flip.
     */
    static List<SitePair> of(List<Site> base, List<Site> head) {
        boolean hasOffsets = Stream.concat(base.stream(), head.stream())
                .allMatch(site -> site.decision().has("call_offset"));
        IdentityHashMap<Site, Site> partners = new IdentityHashMap<>();
        for (List<String> key : hasOffsets ? List.of(PLACE) : List.of(CALLEE_AND_VERDICT, CALLEE_AND_OUTCOME, CALLEE)) {
            Map<List<@Nullable Object>, Deque<Site>> waiting = new HashMap<>();
            head.stream()
                    .filter(site -> !partners.containsKey(site))
                    .forEach(site -> waiting.computeIfAbsent(values(site, key), k -> new ArrayDeque<>())
                            .add(site));
            for (Site site : base) {
                Deque<Site> alike = waiting.get(values(site, key));
                if (!partners.containsKey(site) && alike != null && !alike.isEmpty()) {
                    partners.put(site, alike.element());
                    partners.put(alike.remove(), site);
                }
            }
        }
        List<SitePair> pairs = new ArrayList<>();
        base.forEach(site -> pairs.add(new SitePair(site, partners.get(site))));
        head.stream().filter(site -> !partners.containsKey(site)).forEach(site -> pairs.add(new SitePair(null, site)));
        if (hasOffsets) {
            pairs.sort(Comparator.comparingLong(pair -> pair.either().integer("call_offset")));
        }
        return pairs;
    }

    private static List<@Nullable Object> values(Site site, List<String> columns) {
        return columns.stream().<@Nullable Object>map(site.decision()::get).toList();
    }

    List<SitePair> children() {
        return of(base == null ? List.of() : base.children(), head == null ? List.of() : head.children());
    }

    /** The head's decision, or else the base's. */
    Line either() {
        return Objects.requireNonNull(head == null ? base : head).decision();
    }

    Change change() {
        if (base == null || head == null) {
            return base == null ? Change.HEAD_ONLY : Change.BASE_ONLY;
        } else if (!base.decision().is("outcome", head.decision().text("outcome"))) {
            return Change.FLIPPED;
        }
        return Objects.equals(base.decision().get("reason"), head.decision().get("reason"))
                ? Change.SAME
                : Change.REASON;
    }
}
