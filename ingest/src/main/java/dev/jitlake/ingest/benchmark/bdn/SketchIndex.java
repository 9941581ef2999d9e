package dev.jitlake.ingest.benchmark.bdn;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** Finds the exports that hold all cases of another, without comparing every pair in a long history of runs. */
final class SketchIndex {
    private record Posting(int sketch, Sketch.Entry entry) {}

    private final List<Sketch> sketches;
    private final Map<Integer, NavigableMap<Double, List<Posting>>> byMethodAndMean = new HashMap<>();
    private final Map<Integer, Double> widestSlackByMethod = new HashMap<>();

    SketchIndex(List<Sketch> sketches) {
        this.sketches = sketches;
        for (int at = 0; at < sketches.size(); at++) {
            for (Sketch.Entry entry : sketches.get(at).entries()) {
                byMethodAndMean
                        .computeIfAbsent(entry.method(), unused -> new TreeMap<>())
                        .computeIfAbsent(entry.mean().value(), unused -> new ArrayList<>(1))
                        .add(new Posting(at, entry));
                widestSlackByMethod.merge(entry.method(), entry.mean().slack(), Math::max);
            }
        }
    }

    /** The positions of the other sketches that this one is within, in ascending order. */
    List<Integer> holdersOf(int position) {
        return holdersOf(sketches.get(position), position);
    }

    /** The same for a part of the sketch at a position. */
    List<Integer> holdersOf(Sketch sketch, int position) {
        SortedSet<Integer> candidates = new TreeSet<>();
        sketch.entries().stream()
                .max(Comparator.comparingDouble(entry -> entry.mean().value()))
                .ifPresent(slowest -> addHolders(slowest, candidates));
        candidates.remove(position);
        return candidates.stream()
                .filter(candidate -> sketch.isWithin(sketches.get(candidate)))
                .toList();
    }

    private void addHolders(Sketch.Entry entry, SortedSet<Integer> holders) {
        double mean = entry.mean().value();
        double reach = 2 * entry.mean().reach() + widestSlackByMethod.getOrDefault(entry.method(), 0.0);
        for (List<Posting> near : byMethodAndMean
                .getOrDefault(entry.method(), new TreeMap<>())
                .subMap(mean - reach, true, mean + reach, true)
                .values()) {
            near.stream()
                    .filter(posting -> posting.entry.agreesWith(entry))
                    .forEach(posting -> holders.add(posting.sketch));
        }
    }
}
