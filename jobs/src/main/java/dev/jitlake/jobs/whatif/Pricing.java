package dev.jitlake.jobs.whatif;

import dev.jitlake.jobs.cost.Prices;
import dev.jitlake.jobs.result.Result.Line;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Turns a change in a tree into a change in its cost. The observed cost is scaled by the ratio of the two prices. */
final class Pricing {
    private final List<Prices> all;
    private final Map<Group, Optional<Prices>> code = new HashMap<>();
    private final Map<Group, Optional<Prices>> time = new HashMap<>();

    Pricing(List<Prices> all) {
        this.all = all;
    }

    Cost of(Group group, Compilation compilation, Tally recorded, Tally replayed) {
        Cost observed = compilation.observed();
        return new Cost(
                replayed.inlines,
                code.computeIfAbsent(group, key -> find(key, "code_bytes"))
                        .map(prices -> moved(observed.codeBytes(), prices, compilation, recorded, replayed))
                        .orElse(Double.NaN),
                time.computeIfAbsent(group, key -> find(key, "jit_time_ns"))
                        .map(prices -> moved(observed.jitTimeNs(), prices, compilation, recorded, replayed))
                        .orElse(Double.NaN));
    }

    private static double moved(double observed, Prices prices, Compilation compilation, Tally from, Tally to) {
        double before = price(prices, compilation, from);
        double after = price(prices, compilation, to);
        return after == before ? observed : observed * after / before;
    }

    private static double price(Prices prices, Compilation compilation, Tally tree) {
        return prices.of(
                compilation.root().bytes,
                compilation.isOsr(),
                (double) tree.inlinedBytes,
                (double) tree.inlines,
                (double) tree.refusals,
                (double) tree.intrinsics);
    }

    private Optional<Prices> find(Group group, String measure) {
        return all.stream()
                .filter(prices -> prices.series().is("measure", measure) && isOf(group, prices.series()))
                .findFirst();
    }

    private static boolean isOf(Group group, Line series) {
        return series.is("compiler", group.compiler())
                && Objects.equals(series.has("tier") ? (int) series.integer("tier") : null, group.tier())
                && Objects.equals(series.get("regime"), group.regime())
                && (!series.has("time_source")
                        || (series.is("time_source", group.timeSource())
                                && series.is("instrumentation", group.instrumentation())));
    }
}
