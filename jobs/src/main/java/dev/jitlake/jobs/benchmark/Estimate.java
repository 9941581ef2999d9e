package dev.jitlake.jobs.benchmark;

import dev.jitlake.jobs.result.Result.Line;
import java.util.List;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.jspecify.annotations.Nullable;

/**
 * A mean, and how far it can be trusted.
 *
 * @param variance of the mean itself
 * @param n how many forks or iterations it rests on, if that is known
 */
record Estimate(
        double mean,
        double variance,
        double freedom,
        @Nullable Long n,
        Basis basis) {
    /** What a variance was taken from, the weakest first. */
    enum Basis {
        NONE,
        ERROR,
        ITERATIONS,
        FORKS
    }

    /** A harness's error is t(0.9995) standard errors. Without n, t's lowest value gives the largest that they can be. */
    private static final double LEAST_QUANTILE =
            new NormalDistribution(null, 0, 1).inverseCumulativeProbability(0.9995);

    static Estimate bare(double mean) {
        return new Estimate(mean, 0, 0, null, Basis.NONE);
    }

    /** From the columns {@code mean}, {@code stddev} and {@code n} after a prefix, or else from {@code error}. */
    static Estimate of(Line line, String prefix) {
        double mean = line.number(prefix + "mean");
        Long n = line.has(prefix + "n") ? line.integer(prefix + "n") : null;
        if (n != null && n > 1 && line.has(prefix + "stddev")) {
            return new Estimate(
                    mean, Math.pow(line.number(prefix + "stddev"), 2) / n, (double) (n - 1), n, Basis.ITERATIONS);
        } else if (line.columns().contains("error") && line.has("error")) {
            return new Estimate(
                    mean, Math.pow(line.number("error") / LEAST_QUANTILE, 2), Double.POSITIVE_INFINITY, n, Basis.ERROR);
        }
        return new Estimate(mean, 0, 0, n, Basis.NONE);
    }

    /** Of several processes, each counts once: their iterations share one set of compiled code, and are not independent. */
    static Estimate over(List<Estimate> forks) {
        if (forks.size() == 1) {
            return forks.get(0);
        }
        SummaryStatistics means = new SummaryStatistics();
        forks.forEach(fork -> means.addValue(fork.mean));
        long n = means.getN();
        // Printed means can be equal by their rounding, which must not pass for a lack of noise.
        double variance = means.getVariance() > 0
                ? means.getVariance()
                : forks.stream().mapToDouble(Estimate::variance).sum() / n;
        return new Estimate(means.getMean(), variance / n, (double) (n - 1), n, Basis.FORKS);
    }

    /** The logarithm of a positive mean, whose variance is to first order the mean's relative one. */
    Estimate logarithm() {
        return new Estimate(Math.log(mean), variance / (mean * mean), freedom, n, basis);
    }

    Estimate times(double factor) {
        return new Estimate(mean * factor, variance * factor * factor, freedom, n, basis);
    }
}
