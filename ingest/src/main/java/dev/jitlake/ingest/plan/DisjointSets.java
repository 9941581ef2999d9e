package dev.jitlake.ingest.plan;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Union and find over the numbers from 0. */
final class DisjointSets {
    private final int[] parents;

    DisjointSets(int size) {
        parents = IntStream.range(0, size).toArray();
    }

    int root(int member) {
        int at = member;
        while (parents[at] != at) {
            parents[at] = parents[parents[at]];
            at = parents[at];
        }
        return at;
    }

    void join(int a, int b) {
        parents[root(b)] = root(a);
    }

    boolean areJoined(int a, int b) {
        return root(a) == root(b);
    }

    /** Each set in ascending order, and the sets in the order of their first members. */
    <T> List<List<T>> sets(IntFunction<T> value) {
        Map<Integer, List<T>> byRoot = new LinkedHashMap<>();
        for (int at = 0; at < parents.length; at++) {
            byRoot.computeIfAbsent(root(at), root -> new ArrayList<>(1)).add(value.apply(at));
        }
        return List.copyOf(byRoot.values());
    }
}
