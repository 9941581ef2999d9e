package dev.jitlake.ingest.steps;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A line of a steps file.
 *
 * @param compileId the natural compilation in the trace
 * @param naturalCodeBytes its size, in the measure of the steps
 * @param wholeCodeBytes the size with the whole tree asked for; null if that compile failed
 * @param inlinesLeftOut by a limit on the steps
 * @param steps in the order of their ordinals
 */
public record MeasuredRoot(
        int compileId, int naturalCodeBytes, @Nullable Integer wholeCodeBytes, int inlinesLeftOut, List<Step> steps) {
    public MeasuredRoot {
        steps = List.copyOf(steps);
        for (int at = 1; at < steps.size(); at++) {
            if (steps.get(at).ordinal() <= steps.get(at - 1).ordinal()) {
                throw new IllegalArgumentException("the steps are not in the order of their ordinals");
            }
        }
    }
}
