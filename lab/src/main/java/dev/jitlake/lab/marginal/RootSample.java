package dev.jitlake.lab.marginal;

import dev.jitlake.capture.files.Digests;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A seeded choice of roots.
 *
 * @param size null for all
 */
public record RootSample(@Nullable Integer size, long seed) {
    /** For {@code Workload.settings}. */
    public Map<String, String> settings() {
        return Map.of("--roots", size == null ? "all" : size.toString(), "--seed", Long.toString(seed));
    }

    /**
     * The sample of the candidates, in their order. Those whose names hash lowest are taken, so a larger sample holds
     * a smaller one, and a root that one release adds displaces only one other.
     */
    public <T> List<T> of(List<T> candidates, Function<T, String> name) {
        List<String> hashes = candidates.stream()
                .map(candidate -> Digests.of(seed + " " + name.apply(candidate)))
                .toList();
        return IntStream.range(0, candidates.size())
                .boxed()
                .sorted(Comparator.comparing(hashes::get))
                .limit(size == null ? candidates.size() : size)
                .sorted()
                .map(candidates::get)
                .toList();
    }
}
