package dev.jitlake.jobs.whatif;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.stat.descriptive.rank.Median;

/** The costs of one group at one value of a flag, real or predicted, from any number of runs. */
final class Side {
    private record Last(String run, Cost cost) {}

    private final Map<Long, List<Last>> byMethod = new HashMap<>();
    private final Set<String> repeats = new HashSet<>();
    private Cost sum = Cost.ZERO;
    private long compilations;

    /** Takes one run's compilations after another's, each run's in order. */
    void add(Run run, Compilation compilation, Cost cost) {
        repeats.add(run.labels().getOrDefault("repeat", ""));
        sum = sum.plus(Double.isNaN(compilation.observed().jitTimeNs()) ? cost.withoutTime() : cost);
        compilations++;
        Long method = compilation.methodId();
        if (method != null && !compilation.isOsr()) {
            List<Last> lasts = byMethod.computeIfAbsent(method, id -> new ArrayList<>(1));
            if (!lasts.isEmpty() && lasts.get(lasts.size() - 1).run().equals(run.id())) {
                lasts.remove(lasts.size() - 1);
            }
            lasts.add(new Last(run.id(), cost));
        }
    }

    Set<Long> methods() {
        return byMethod.keySet();
    }

    /** The median over the runs of a method's last compilation. */
    Cost of(long method) {
        List<Last> lasts = byMethod.getOrDefault(method, List.of());
        return lasts.size() == 1
                ? lasts.get(0).cost()
                : new Cost(
                        median(lasts, Cost::inlines), median(lasts, Cost::codeBytes), median(lasts, Cost::jitTimeNs));
    }

    /** All compilations of the average repeat. */
    Cost perRepeat() {
        int count = repeats.size();
        return new Cost(sum.inlines() / count, sum.codeBytes() / count, sum.jitTimeNs() / count);
    }

    long compilationsPerRepeat() {
        return Math.round((double) compilations / repeats.size());
    }

    /** Of the known values. */
    private static double median(List<Last> lasts, ToDoubleFunction<Cost> measure) {
        return new Median()
                .evaluate(lasts.stream().map(Last::cost).mapToDouble(measure).toArray());
    }
}
