package dev.jitlake.ingest.benchmark;

import java.util.Arrays;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.moment.Mean;
import org.apache.commons.math3.stat.descriptive.moment.Variance;
import org.apache.commons.math3.util.MathArrays;
import org.jspecify.annotations.Nullable;

/**
 * The figures of a sample, as BenchmarkDotNet and JMH both define them.
 *
 * @param stddev null for one value
 * @param error half of the mean's 99.9% Student interval; null for up to two values, where neither harness gives one
 */
public record Statistics(
        long n,
        double mean,
        double median,
        @Nullable Double stddev,
        @Nullable Double error) {
    /** Far above any real time or size, and low enough to be squared and to fit a float. */
    public static final double MAX_VALUE = 1e30;

    private static final double UPPER_QUANTILE = 0.9995;

    /** Of one or more finite values. */
    public static Statistics of(double[] values) {
        double[] once = new double[values.length];
        Arrays.fill(once, 1);
        return of(values, once);
    }

    /** Of values that were each observed as often as their count says, at least once. */
    public static Statistics of(double[] values, double[] counts) {
        long n = Math.round(Arrays.stream(counts).sum());
        Double stddev = null;
        Double error = null;
        if (n > 1) {
            stddev = Math.sqrt(Math.max(0, new Variance().evaluate(values, counts)));
            if (n > 2) {
                error = stddev / Math.sqrt((double) n) * studentQuantile(n - 1);
            }
        }
        return new Statistics(n, new Mean().evaluate(values, counts), median(values, counts, n), stddev, error);
    }

    private static double studentQuantile(long degreesOfFreedom) {
        // The generator serves only for drawing samples.
        return new TDistribution(null, (double) degreesOfFreedom).inverseCumulativeProbability(UPPER_QUANTILE);
    }

    /** The library's quantiles take no counts, and a histogram can stand for more values than fit in memory. */
    private static double median(double[] values, double[] counts, long n) {
        double[] sorted = values.clone();
        double[] sortedCounts = counts.clone();
        MathArrays.sortInPlace(sorted, sortedCounts);
        return (atRank((n + 1) / 2, sorted, sortedCounts) + atRank(n / 2 + 1, sorted, sortedCounts)) / 2;
    }

    private static double atRank(long rank, double[] sorted, double[] counts) {
        int at = 0;
        for (double seen = counts[0]; seen < rank; seen += counts[at]) {
            at++;
        }
        return sorted[at];
    }
}
