package dev.jitlake.capture;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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
     * @param cutShort how many of the compiled ones stop at a class that is not loaded; null if the traces cannot tell
     */
    public record Pass(
            String name,
            Map<String, Integer> outcomes,
            @Nullable Integer cutShort) {
        public int methods() {
            return outcomes.values().stream().mapToInt(Integer::intValue).sum();
        }
    }
}
