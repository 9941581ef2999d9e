package dev.jitlake.lab.marginal;

import dev.jitlake.capture.files.Digests;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How much to measure.
 *
 * @param roots the size of the sample; null for all
 * @param maxInlines how many of a root's inlines are measured, from its first
 * @param timings how often each compile is timed
 */
public record MarginalOptions(@Nullable Integer roots, long seed, int maxInlines, int timings) {
    /** For {@code Workload.settings}. */
    public Map<String, String> settings() {
        return Map.of(
                "--marginal", "given",
                "--roots", roots == null ? "all" : roots.toString(),
                "--seed", Long.toString(seed),
                "--max-inlines", Integer.toString(maxInlines),
                "--timings", Integer.toString(timings));
    }

    /**
     * The sample of the candidates, in their order. Those whose names hash lowest are taken, so a larger sample holds
     * a smaller one, and a root that one release adds displaces only one other.
     */
    public <T> List<T> sample(List<T> candidates, Function<T, String> name) {
        List<String> hashes = candidates.stream()
                .map(candidate -> Digests.of(seed + " " + name.apply(candidate)))
                .toList();
        return IntStream.range(0, candidates.size())
                .boxed()
                .sorted(Comparator.comparing(hashes::get))
                .limit(roots == null ? candidates.size() : roots)
                .sorted()
                .map(candidates::get)
                .toList();
    }

    /**
     * For each timing, all the compiles in a new order, so that neither a machine's drift nor the caches that one
     * compile leaves to the next favour any of them.
     */
    public <T> List<List<T>> rounds(List<T> compiles) {
        Random random = new Random(seed);
        List<List<T>> rounds = new ArrayList<>();
        for (int round = 0; round < timings; round++) {
            List<T> order = new ArrayList<>(compiles);
            Collections.shuffle(order, random);
            rounds.add(order);
        }
        return rounds;
    }
}
