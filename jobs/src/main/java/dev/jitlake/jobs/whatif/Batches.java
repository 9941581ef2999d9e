package dev.jitlake.jobs.whatif;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.ToLongFunction;

/** A query for each small run would cost more than its replay, and one for all would not fit in memory. */
final class Batches {
    /** The methods, compilations or decisions that are read at once. */
    static final long SIZE = 500_000;

    private Batches() {}

    /** The items in order. One that is larger than a batch is alone in its own. */
    static <T> List<List<T>> of(Collection<T> items, ToLongFunction<T> size) {
        List<List<T>> batches = new ArrayList<>();
        long held = 0;
        for (T item : items) {
            long more = size.applyAsLong(item);
            if (batches.isEmpty() || held + more > SIZE) {
                batches.add(new ArrayList<>());
                held = 0;
            }
            batches.get(batches.size() - 1).add(item);
            held += more;
        }
        return batches;
    }
}
