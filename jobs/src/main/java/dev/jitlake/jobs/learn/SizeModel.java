package dev.jitlake.jobs.learn;

import java.util.List;
import java.util.function.Function;

/** A way to predict one inline's change of size. */
interface SizeModel {
    /** An input vector with the mean change of the {@code weight} inlines that have it. */
    record Example(double[] inputs, double change, double weight) {}

    record Guess(double change, boolean grows) {
        static Guess of(double change) {
            return new Guess(change, change > 0);
        }
    }

    /** Fits the model, and returns its guess for an input vector. */
    Function<double[], Guess> fit(List<Example> examples, long seed);
}
