package dev.jitlake.lab.marginal;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/**
 * How much to measure.
 *
 * @param maxInlines how many of a root's inlines are measured, from its first
 * @param timings how often each compile is timed
 */
public record MarginalOptions(RootSample sample, int maxInlines, int timings) {
    /** For {@code Workload.settings}. */
    public Map<String, String> settings() {
        Map<String, String> settings = new TreeMap<>(sample.settings());
        settings.put("--marginal", "given");
        settings.put("--max-inlines", Integer.toString(maxInlines));
        settings.put("--timings", Integer.toString(timings));
        return settings;
    }

    /**
     * For each timing, all the compiles in a new order, so that neither a machine's drift nor the caches that one
     * compile leaves to the next favour any of them.
     */
    public <T> List<List<T>> rounds(List<T> compiles) {
        Random random = new Random(sample.seed());
        List<List<T>> rounds = new ArrayList<>();
        for (int round = 0; round < timings; round++) {
            List<T> order = new ArrayList<>(compiles);
            Collections.shuffle(order, random);
            rounds.add(order);
        }
        return rounds;
    }
}
