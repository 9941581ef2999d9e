package dev.jitlake.lab.tune.search;

import java.util.function.DoubleUnaryOperator;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/** An estimate with the bounds of its two-sided 95% interval. */
public record Interval(double value, double low, double high) {
    private static final double UPPER_QUANTILE = 0.975;
    private static final double POWER = 0.8;

    /** Student's interval for the mean of some differences. */
    static Interval of(SummaryStatistics differences) {
        double mean = differences.getMean();
        double margin = margin(differences.getStandardDeviation(), differences.getN());
        return new Interval(mean, mean - margin, mean + margin);
    }

    /** Half the width of the interval from so many differences with this standard deviation. */
    static double margin(double deviation, long count) {
        return quantile(UPPER_QUANTILE, count) * deviation / Math.sqrt((double) count);
    }

    /** The true mean at which that interval would exclude zero four times in five. */
    static double detectable(double deviation, long count) {
        return margin(deviation, count) + quantile(POWER, count) * deviation / Math.sqrt((double) count);
    }

    private static double quantile(double probability, long count) {
        return new TDistribution(null, (double) (count - 1)).inverseCumulativeProbability(probability);
    }

    Interval map(DoubleUnaryOperator rising) {
        return new Interval(rising.applyAsDouble(value), rising.applyAsDouble(low), rising.applyAsDouble(high));
    }
}
