package dev.jitlake.datasets;

import java.util.List;
import java.util.Map;

/**
 * What a capture's folder holds for the options given.
 *
 * @param resumed shards that an earlier call had finished
 * @param failures one message for each shard that is missing
 */
public record CaptureResult(int recorded, int resumed, List<String> failures, List<Pass> passes) {
    /**
     * The whole target once: one combination of flags in one repeat.
     *
     * @param outcomes the number of methods by outcome; empty for a recorded program
     */
    public record Pass(String name, Map<String, Integer> outcomes) {
        public int methods() {
            return outcomes.values().stream().mapToInt(Integer::intValue).sum();
        }
    }
}
