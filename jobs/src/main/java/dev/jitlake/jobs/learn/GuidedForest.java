package dev.jitlake.jobs.learn;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * A small forest that has a linear model's guess as one more input. An inline's size is mostly a sum over its
 * instructions, which trees alone would need many splits, and minutes for a study, to approach. Nor can they
 * guess beyond the sizes that they saw, so the size is the mean of both guesses. The sign is the trees'.
 */
final class GuidedForest implements SizeModel {
    private static final Forest.Effort EFFORT = new Forest.Effort(15, 5000, 4);
    private static final double PENALTY = 0.01;

    private final LinearModel guide;
    private final Forest forest;

    GuidedForest(List<String> inputs) {
        guide = LinearModel.ofAll(inputs.size(), PENALTY);
        // Numbers, since a steps file may use any name. Tribuo sorts them for each example.
        forest = new Forest(
                IntStream.rangeClosed(0, inputs.size())
                        .mapToObj("%04d"::formatted)
                        .toList(),
                EFFORT);
    }

    @Override
    public Function<double[], Guess> fit(List<Example> examples, long seed) {
        Function<double[], Guess> linear = guide.fitRobustly(examples);
        UnaryOperator<double[]> guided = inputs -> {
            double[] more = Arrays.copyOf(inputs, inputs.length + 1);
            more[inputs.length] = linear.apply(inputs).change();
            Arrays.setAll(more, at -> coarse(more[at]));
            return more;
        };
        Function<double[], Guess> trees = forest.fit(
                examples.stream()
                        .map(example -> new Example(guided.apply(example.inputs()), example.change(), example.weight()))
                        .toList(),
                seed);
        return inputs -> {
            Guess guess = trees.apply(guided.apply(inputs));
            return new Guess((guess.change() + linear.apply(inputs).change()) / 2, guess.grows());
        };
    }

    /** Keeps the order, in four levels for each doubling. Tribuo goes through all examples for each value of an input. */
    private static double coarse(double value) {
        return Math.signum(value) * Math.rint(4 / Math.log(2) * Math.log1p(Math.abs(value)));
    }
}
