package dev.jitlake.lab.tune.search;

import org.jspecify.annotations.Nullable;

/**
 * One run of the program. With neither a reading nor a failure, the budget ended it.
 *
 * @param seconds how much of the budget it took
 */
public record Trial(
        Stage stage,
        Candidate candidate,
        double seconds,
        @Nullable Reading reading,
        @Nullable String failure) {}
