package dev.jitlake.ingest.exec;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.ToLongFunction;

/** Divides work into shares of about equal weight. */
final class TaskBalancer {
    /** Opening a file on a remote store costs about as much as reading this much of it. */
    private static final long OPENING_BYTES = 128 << 10;

    private record Share<T>(List<T> items, long weight) {}

    private TaskBalancer() {}

    /** The same number of shares for each slot of a cluster: as few as keep them under its limit. */
    static <T> List<List<T>> byBytes(List<T> items, ToLongFunction<T> bytes, Cluster cluster) {
        ToLongFunction<T> weight = item -> bytes.applyAsLong(item) + OPENING_BYTES;
        int slots = cluster.slots();
        long perSlot = items.stream().mapToLong(weight).sum() / slots / cluster.taskBytes() + 1;
        return of(items, weight, perSlot * slots);
    }

    /** Gives each item, the heaviest first, to the lightest share. No share is empty, and the heaviest comes first. */
    static <T> List<List<T>> of(List<T> items, ToLongFunction<T> weight, long count) {
        Comparator<Share<T>> byWeight = Comparator.comparingLong(Share::weight);
        PriorityQueue<Share<T>> shares = new PriorityQueue<>(byWeight);
        for (T item : items.stream()
                .sorted(Comparator.comparingLong(weight).reversed())
                .toList()) {
            Share<T> share = shares.size() < count ? new Share<>(new ArrayList<>(), 0) : shares.remove();
            share.items.add(item);
            shares.add(new Share<>(share.items, share.weight + weight.applyAsLong(item)));
        }
        return shares.stream().sorted(byWeight.reversed()).map(Share::items).toList();
    }
}
