package dev.jitlake.ingest.benchmark;

import java.util.Arrays;
import org.apache.commons.math3.stat.descriptive.moment.StandardDeviation;
import org.apache.commons.math3.stat.descriptive.rank.Median;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;

/** The two editions of BenchmarkDotNet's MValue, which is 2 for a sample with one peak and rises with each further one. */
public enum Modality {
    /** Up to BenchmarkDotNet 0.12.0. */
    EARLY(0.5, 2),
    CURRENT(0.75, 3);

    private static final double FENCE = 1.5;

    private final double widthFactor;
    private final int narrowestBinDivisor;

    Modality(double widthFactor, int narrowestBinDivisor) {
        this.widthFactor = widthFactor;
        this.narrowestBinDivisor = narrowestBinDivisor;
    }

    /** The MValue of two or more finite values. */
    double of(double[] values) {
        double[] kept = withinFences(values);
        double range = kept[kept.length - 1] - kept[0];
        double width = widthFactor * 3.5 * new StandardDeviation().evaluate(kept) / Math.cbrt(kept.length);
        if (!(width >= AdaptiveHistogram.TOLERANCE)) {
            width = 1;
        }
        double highest = 0;
        for (; ; width *= 2) {
            int[] counts = AdaptiveHistogram.counts(kept, width, narrowestBinDivisor);
            if (counts.length == 0) {
                return 1;
            }
            highest = Math.max(highest, score(counts));
            if (width >= Double.MAX_VALUE || width > range) {
                return highest;
            }
        }
    }

    /** The values that are no outliers on either side, sorted. */
    public double[] withinFences(double[] values) {
        double[] sorted = Arrays.stream(values).sorted().toArray();
        if (sorted.length < 2) {
            return sorted;
        }
        double q1;
        double q3;
        if (this == EARLY) {
            int half = sorted.length / 2;
            q1 = new Median().evaluate(sorted, 0, half);
            q3 = new Median().evaluate(sorted, sorted.length - half, half);
        } else {
            Percentile linear = new Percentile().withEstimationType(Percentile.EstimationType.R_7);
            q1 = linear.evaluate(sorted, 25);
            q3 = linear.evaluate(sorted, 75);
        }
        double reach = FENCE * (q3 - q1);
        return Arrays.stream(sorted)
                .filter(value -> value >= q1 - reach && value <= q3 + reach)
                .toArray();
    }

    /** The climbs and descents from bin to bin, in units of the highest bin. */
    private static double score(int[] counts) {
        int steps = 0;
        int before = 0;
        int highest = 0;
        for (int count : counts) {
            steps += Math.abs(count - before);
            before = count;
            highest = Math.max(highest, count);
        }
        return (double) (steps + before) / highest;
    }
}
