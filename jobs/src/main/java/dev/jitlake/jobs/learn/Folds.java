package dev.jitlake.jobs.learn;

import static java.util.Objects.requireNonNull;

import dev.jitlake.jobs.learn.SizeModel.Example;
import dev.jitlake.jobs.learn.SizeModel.Guess;
import dev.jitlake.jobs.learn.Trials.Trial;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;

/** One division of the trials' groups into folds, so that each inline is guessed by a model that has not seen its group. */
final class Folds {
    static final int COUNT = 5;

    /** The scores of all inlines, and of those whose input vector is in none of the other folds. */
    record Scores(Score all, Score unseen) {}

    private final Trials trials;
    private final long seed;
    private final Map<String, Integer> foldOfGroup = new HashMap<>();

    Folds(Trials trials, long seed) {
        this.trials = trials;
        this.seed = seed;
        List<String> groups = new ArrayList<>(trials.groups());
        Collections.shuffle(groups, new Random(seed));
        groups.forEach(group -> foldOfGroup.put(group, foldOfGroup.size() % COUNT));
    }

    Scores of(SizeModel model) {
        return score(examples -> {
            Function<double[], Guess> fitted = model.fit(examples, seed);
            Map<Integer, Guess> guesses = new HashMap<>();
            return trial -> guesses.computeIfAbsent(trial.vector(), vector -> fitted.apply(trials.vectors.get(vector)));
        });
    }

    Scores ofBuiltIn() {
        return score(examples -> trial -> Guess.of(trial.estimate()));
    }

    private Scores score(Function<List<Example>, Function<Trial, Guess>> fit) {
        Scores scores = new Scores(new Score(), new Score());
        for (int fold = 0; fold < Math.min(COUNT, foldOfGroup.size()); fold++) {
            int[] counts = new int[trials.vectors.size()];
            double[] sums = new double[counts.length];
            List<Trial> heldOut = new ArrayList<>();
            for (Trial trial : trials.all) {
                if (requireNonNull(foldOfGroup.get(trial.group())) == fold) {
                    heldOut.add(trial);
                } else {
                    counts[trial.vector()]++;
                    sums[trial.vector()] += trial.change();
                }
            }
            Function<Trial, Guess> guesser = fit.apply(IntStream.range(0, counts.length)
                    .filter(vector -> counts[vector] > 0)
                    .mapToObj(vector ->
                            new Example(trials.vectors.get(vector), sums[vector] / counts[vector], counts[vector]))
                    .toList());
            for (Trial trial : heldOut) {
                Guess guess = guesser.apply(trial);
                scores.all.add(trial.change(), guess);
                if (counts[trial.vector()] == 0) {
                    scores.unseen.add(trial.change(), guess);
                }
            }
        }
        return scores;
    }
}
