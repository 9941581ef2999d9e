package dev.jitlake.lab.tune.search;

import org.jspecify.annotations.Nullable;

/**
 * How a tuning ended. Gains and slowdowns are fractions.
 *
 * @param finalist the search's choice; the default if it made none
 * @param pairs those that the confirmation completed, or without one, those that it had time for
 * @param gain the finalist's, in the confirmation; null without enough pairs
 * @param slowdown the same, and null if the goal is speed
 * @param detectableGain the true gain that so many pairs would confirm four times in five; null if the noise is unknown
 * @param detectableSlowdown the limit that they would show a candidate of equal speed to keep, four times in five
 */
public record Verdict(
        Ending ending,
        Candidate finalist,
        int pairs,
        @Nullable Interval gain,
        @Nullable Interval slowdown,
        @Nullable Double detectableGain,
        @Nullable Double detectableSlowdown) {
    /** Why the finalist is the winner, or is not. */
    public enum Ending {
        CONFIRMED,
        NO_FINALIST,
        FAILED,
        OUT_OF_TIME,
        NO_GAIN,
        MAY_BE_SLOWER
    }

    public boolean isConfirmed() {
        return ending == Ending.CONFIRMED;
    }

    /** The default, if nothing was confirmed. */
    public Candidate winner() {
        return isConfirmed() ? finalist : Candidate.DEFAULT;
    }
}
