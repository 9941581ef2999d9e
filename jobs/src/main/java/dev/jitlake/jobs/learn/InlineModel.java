package dev.jitlake.jobs.learn;

import dev.jitlake.jobs.learn.Folds.Scores;
import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.session.Job;
import dev.jitlake.jobs.sql.SqlJobs;
import dev.jitlake.jobs.views.Parameter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The job {@code inline-model}. */
public final class InlineModel {
    static final int LEAST_INLINES = 30;
    static final String DEFAULT_SAMPLE = "30000";

    private static final int SEEDS = 5;
    private static final double RIDGE_PENALTY = 0.1;

    private static final List<String> COLUMNS = Stream.concat(
                    Trials.KEY.stream(),
                    Stream.of(
                            "model",
                            "n",
                            "r2",
                            "sign_accuracy",
                            "r2_min",
                            "r2_max",
                            "mean_error_bytes",
                            "n_unseen",
                            "r2_unseen",
                            "sign_accuracy_unseen",
                            "n_seen",
                            "r2_seen",
                            "sign_accuracy_seen",
                            "inputs",
                            "folds_by",
                            "note"))
            .toList();

    public static final Job JOB = new Job(
                    "inline-model",
                    "How well can the code that one inline adds be predicted before the decision?",
                    """
                One row per `model` and group of `capture --marginal`, limit sweep or research file. The models are `built-in` \
                (RyuJIT's estimate, where a dump has it, not refitted), `il-size` (a line through the callee's bytecode or IL \
                size), `ridge` and `random-forest`. `r2` is centred, on `size_delta_bytes`, and `sign_accuracy` is the share of \
                inlines of which the model says rightly whether they grow the code; a change of 0 does not. Both are held out, in \
                up to five folds (`folds_by`): by `target`, which is the library, or with only one by the roots' outer classes. \
                The `_seen` scores are over the inlines whose callee is in the training folds too, and the `_unseen` over the \
                others. A dump is divided by benchmark or else by root, with five seeds of which `r2_min` and `r2_max` are the \
                extremes, and its input vectors stand for the callees. No measured outcome and no `Model*Estimate` is among the \
                `inputs`. [The laboratory](lab.md#the-size-model) has the method.""",
                    List.of(
                            new Parameter(
                                    Samples.PARAMETER,
                                    "count",
                                    DEFAULT_SAMPLE,
                                    "The most inlines to take from one group, sweep or file, by a hash of their key."),
                            Parameter.INCLUDE,
                            Parameter.EXCLUDE),
                    InlineModel::answer)
            .showing(
                    "model+n+r2, sign_accuracy, mean_error_bytes, r2_unseen+n_unseen, note",
                    "series policy run_id folds_by");

    private InlineModel() {}

    private static Result answer(Analysis analysis, Map<String, Object> values) {
        Result trials = analysis.stream(
                SqlJobs.resource(InlineModel.class, "trials"), Map.of(Samples.PARAMETER, Samples.checkedSize(values)));
        List<Line> lines = new ArrayList<>();
        List<Note> notes = Samples.forEach(trials, Trials.KEY, sample -> addModels(lines, sample));
        return new Result(COLUMNS, lines, notes).withoutEmpty("configuration");
    }

    private static void addModels(List<Line> lines, List<Line> sample) {
        Line first = sample.get(0);
        boolean isCaptured = Trials.areCaptured(first);
        Trials trials = isCaptured ? CapturedTrials.of(sample) : DumpedTrials.of(sample);
        List<Folds> divisions = LongStream.range(0, isCaptured ? 1 : SEEDS)
                .mapToObj(seed -> new Folds(trials, seed))
                .toList();
        if (trials.all.stream().noneMatch(trial -> Double.isNaN(trial.estimate()))) {
            lines.add(line(
                    first,
                    trials,
                    "built-in",
                    null,
                    divisions.stream().map(Folds::ofBuiltIn).toList(),
                    null));
        }
        String obstacle = obstacle(trials);
        if (obstacle != null) {
            lines.add(line(first, trials, "random-forest", trials.inputs.size(), List.of(), obstacle));
            return;
        }
        Map<String, SizeModel> models = new LinkedHashMap<>();
        if (trials.calleeSize >= 0) {
            models.put("il-size", new LinearModel(new int[] {trials.calleeSize}, 0));
        }
        models.put("ridge", LinearModel.ofAll(trials.inputs.size(), RIDGE_PENALTY));
        models.put(
                "random-forest",
                isCaptured ? new GuidedForest(trials.inputs) : new Forest(trials.inputs, Forest.Effort.FULL));
        models.forEach((name, model) -> {
            List<Scores> scores =
                    divisions.stream().map(folds -> folds.of(model)).toList();
            lines.add(line(first, trials, name, name.equals("il-size") ? 1 : trials.inputs.size(), scores, null));
        });
    }

    private static @Nullable String obstacle(Trials trials) {
        if (trials.inputs.isEmpty()) {
            return "The policy printed no observations; sweep with JitInlinePolicyModel=1.";
        }
        return trials.all.size() < LEAST_INLINES || trials.groups().size() < 2
                ? "A held-out score needs " + LEAST_INLINES + " inlines, in two targets, benchmarks or classes."
                : null;
    }

    private static Line line(
            Line first,
            Trials trials,
            String model,
            @Nullable Integer inputs,
            List<Scores> seeds,
            @Nullable String obstacle) {
        long n = trials.all.size();
        String sampled = first.integer("total") > n ? "A sample of the " + first.integer("total") + " inlines." : null;
        String note = Stream.of(obstacle != null ? obstacle : sampled, trials.remark)
                .filter(Objects::nonNull)
                .collect(Collectors.joining(" "));
        return Samples.line(
                COLUMNS,
                first,
                Trials.KEY,
                model,
                n,
                mean(seeds, scores -> scores.all().r2()),
                mean(seeds, scores -> scores.all().signAccuracy()),
                each(seeds, scores -> scores.all().r2()).min().orElse(Double.NaN),
                each(seeds, scores -> scores.all().r2()).max().orElse(Double.NaN),
                mean(seeds, scores -> scores.all().meanError()),
                seeds.isEmpty()
                        ? null
                        : Math.round(mean(seeds, scores -> scores.unseen().n())),
                mean(seeds, scores -> scores.unseen().r2()),
                mean(seeds, scores -> scores.unseen().signAccuracy()),
                seeds.isEmpty()
                        ? null
                        : Math.round(mean(seeds, scores -> scores.seen().n())),
                mean(seeds, scores -> scores.seen().r2()),
                mean(seeds, scores -> scores.seen().signAccuracy()),
                inputs == null ? null : inputs.longValue(),
                trials.foldsBy,
                note.isEmpty() ? null : note);
    }

    private static DoubleStream each(List<Scores> seeds, ToDoubleFunction<Scores> figure) {
        return seeds.stream().mapToDouble(figure);
    }

    private static double mean(List<Scores> seeds, ToDoubleFunction<Scores> figure) {
        return each(seeds, figure).average().orElse(Double.NaN);
    }
}
