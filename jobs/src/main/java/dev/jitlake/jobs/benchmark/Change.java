package dev.jitlake.jobs.benchmark;

import dev.jitlake.jobs.benchmark.Estimate.Basis;
import org.apache.commons.math3.distribution.TDistribution;

/**
 * Head minus base, with Welch's interval.
 *
 * @param margin half of the interval; 0 without a basis
 */
record Change(double difference, double margin, Basis basis) {
    /** Student's distribution is as good as normal from here on. */
    private static final double MAX_FREEDOM = 1e6;

    static Change of(Estimate base, Estimate head, double confidence) {
        Basis basis = base.basis().compareTo(head.basis()) < 0 ? base.basis() : head.basis();
        double difference = head.mean() - base.mean();
        double variance = base.variance() + head.variance();
        if (basis == Basis.NONE || variance == 0) {
            return new Change(difference, 0, basis);
        }
        double freedom = 1
                / (Math.pow(base.variance() / variance, 2) / base.freedom()
                        + Math.pow(head.variance() / variance, 2) / head.freedom());
        double quantile = new TDistribution(null, Math.min(freedom, MAX_FREEDOM))
                .inverseCumulativeProbability((1 + confidence) / 2);
        return new Change(difference, quantile * Math.sqrt(variance), basis);
    }

    boolean hasInterval() {
        return basis != Basis.NONE;
    }

    double low() {
        return difference - margin;
    }

    double high() {
        return difference + margin;
    }

    /** Whether there is an interval, and it holds 0. The last term allows for the rounding of sums. */
    boolean isWithinNoise() {
        return hasInterval() && Math.abs(difference) <= margin + 1e-12;
    }
}
