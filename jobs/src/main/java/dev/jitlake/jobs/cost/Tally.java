package dev.jitlake.jobs.cost;

import java.util.EnumMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** All that the models need of some compilations. Its size does not grow with their number. */
final class Tally {
    long n;
    long withRefusals;
    long withIntrinsics;

    private final Map<Form, SortedMap<Integer, Sums>> buckets = new EnumMap<>(Form.class);

    /** The squared errors of the compiler's own estimate; NaN if it has none. */
    private double logMisses;

    private double linearMisses;

    void add(Costed compilation, double cost, double estimate) {
        n++;
        withRefusals += compilation.hasRefusals ? 1 : 0;
        withIntrinsics += compilation.hasIntrinsics ? 1 : 0;
        logMisses += Math.pow(Math.log(Math.max(cost, 1) / estimate), 2);
        linearMisses += Math.pow(cost - estimate, 2);
        for (Form form : Form.values()) {
            compilation.addTo(sums(form, compilation.bucket), form, cost);
        }
    }

    Tally add(Tally other) {
        n += other.n;
        withRefusals += other.withRefusals;
        withIntrinsics += other.withIntrinsics;
        logMisses += other.logMisses;
        linearMisses += other.linearMisses;
        other.buckets.forEach((form, some) ->
                some.forEach((bucket, sums) -> sums(form, bucket).add(sums)));
        return this;
    }

    private Sums sums(Form form, int bucket) {
        return buckets(form).computeIfAbsent(bucket, key -> new Sums());
    }

    SortedMap<Integer, Sums> buckets(Form form) {
        return buckets.computeIfAbsent(form, key -> new TreeMap<>());
    }

    Sums total(Form form) {
        Sums total = new Sums();
        buckets(form).values().forEach(total::add);
        return total;
    }

    double misses(Form form) {
        return form == Form.LOG ? logMisses : linearMisses;
    }
}
