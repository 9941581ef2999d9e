package dev.jitlake.lab.tune.search;

import org.jspecify.annotations.Nullable;

/**
 * What one run measured. Both figures are above zero.
 *
 * @param unit of the speed; empty if it has none that is known
 * @param cost nanoseconds of JIT time or bytes of code; null if the goal is speed
 */
public record Reading(
        double speed,
        String unit,
        boolean isHigherBetter,
        @Nullable Double cost) {
    public Reading withCost(double measured) {
        return new Reading(speed, unit, isHigherBetter, measured);
    }

    /** On a log scale, and lower is better. */
    double slowness() {
        return isHigherBetter ? -Math.log(speed) : Math.log(speed);
    }

    /** What the goal would lower, on a log scale. */
    double loss() {
        return cost == null ? slowness() : Math.log(cost);
    }

    /** The fraction by which the goal's measure improves, if the loss falls by so much. */
    double gainOf(double fall) {
        return cost == null && isHigherBetter ? Math.expm1(fall) : -Math.expm1(-fall);
    }
}
