package dev.jitlake.jobs.learn;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.jitlake.jobs.learn.SizeModel.Example;
import dev.jitlake.jobs.learn.SizeModel.Guess;
import dev.jitlake.jobs.learn.Trials.Trial;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** One division of the trials' groups into folds, so that each inline is guessed by a model that has not seen its group. */
final class Folds {
    static final int COUNT = 5;

    /** The scores of all inlines, and of those whose {@link Trial#identity} is in another fold, or in none. */
    record Scores(Score all, Score seen, Score unseen) {}

    private record Fold(List<Trial> heldOut, List<Guess> guesses, Set<Object> seen) {}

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
        Scores scores = new Scores(new Score(), new Score(), new Score());
        List<Fold> folds = IntStream.range(0, Math.min(COUNT, foldOfGroup.size()))
                .parallel()
                .mapToObj(fold -> guess(fold, fit))
                .toList();
        for (Fold fold : folds) {
            for (int at = 0; at < fold.heldOut.size(); at++) {
                Trial trial = fold.heldOut.get(at);
                scores.all.add(trial.change(), fold.guesses.get(at));
                (fold.seen.contains(trial.identity()) ? scores.seen : scores.unseen)
                        .add(trial.change(), fold.guesses.get(at));
            }
        }
        return scores;
    }

    private Fold guess(int fold, Function<List<Example>, Function<Trial, Guess>> fit) {
        List<Trial> heldOut = new ArrayList<>();
        List<Trial> fitted = new ArrayList<>();
        trials.all.forEach(
                trial -> (requireNonNull(foldOfGroup.get(trial.group())) == fold ? heldOut : fitted).add(trial));
        return new Fold(
                heldOut,
                heldOut.stream().map(fit.apply(trials.examples(fitted))).toList(),
                fitted.stream().map(Trial::identity).collect(toSet()));
    }
}
