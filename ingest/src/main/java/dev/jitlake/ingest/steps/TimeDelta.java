package dev.jitlake.ingest.steps;

import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a step adds to the time of a compile.
 *
 * @param stderrNs null for one repeat
 */
public record TimeDelta(
        long beforeNs, long deltaNs, @Nullable Long stderrNs, int repeats) {
    /** From the times of the compiles without and with the inline. Those of one index ran in one round, as a pair. */
    public static TimeDelta between(long[] beforeNs, long[] afterNs) {
        int repeats = beforeNs.length;
        if (repeats == 0 || afterNs.length != repeats) {
            throw new IllegalArgumentException(repeats + " times do not pair with " + afterNs.length);
        }
        double[] deltas = IntStream.range(0, repeats)
                .mapToDouble(round -> (double) (afterNs[round] - beforeNs[round]))
                .toArray();
        return new TimeDelta(
                LongStream.of(beforeNs).sum() / repeats,
                Math.round(StatUtils.mean(deltas)),
                repeats == 1 ? null : Math.round(Math.sqrt(StatUtils.variance(deltas) / repeats)),
                repeats);
    }
}
