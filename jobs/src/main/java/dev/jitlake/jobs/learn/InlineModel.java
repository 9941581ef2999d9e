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
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The job {@code inline-model}. */
public final class InlineModel {
    private static final int SEEDS = 5;
    private static final int LEAST_INLINES = 30;
    private static final double RIDGE_PENALTY = 0.1;

    private static final List<String> KEY = List.of("series", "policy", "run_id");
    private static final List<String> COLUMNS = Stream.concat(
                    KEY.stream(),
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
                            "inputs",
                            "folds_by",
                            "note"))
            .toList();

    public static final Job JOB = new Job(
            "inline-model",
            "Can a learned model predict what one inline adds better than RyuJIT's own estimate?",
            """
                One row per limit sweep or research file and `model`: `built-in` (RyuJIT's estimate, not refitted), `il-size` \
                (a line through the callee's IL size), `ridge` and `random-forest`. `r2` is centred, on the change of hot plus \
                cold bytes, and `sign_accuracy` is the share of inlines of which the model says rightly whether they grow the \
                code. Both are held out: five folds by benchmark, or by root where there is one benchmark (`folds_by`), \
                averaged over five fixed seeds, of which `r2_min` and `r2_max` are the extremes. The `_unseen` scores are over \
                the inlines whose input vector is not in the training folds. No measured outcome and no `Model*Estimate` is \
                among the `inputs`. [Inlining](inlining.md) has the method.""",
            List.of(new Parameter(
                    Samples.PARAMETER,
                    "count",
                    "10000",
                    "The most inlines to take from one sweep or file, by a hash of their key.")),
            InlineModel::answer);

    private InlineModel() {}

    private static Result answer(Analysis analysis, Map<String, Object> values) {
        Result trials = analysis.stream(
                SqlJobs.resource(InlineModel.class, "trials"), Map.of(Samples.PARAMETER, Samples.checkedSize(values)));
        List<Line> lines = new ArrayList<>();
        List<Note> notes = Samples.forEach(trials, KEY, sample -> addModels(lines, sample));
        return new Result(COLUMNS, lines, notes);
    }

    private static void addModels(List<Line> lines, List<Line> sample) {
        Trials trials = new Trials(sample);
        Line first = sample.get(0);
        List<Folds> divisions = LongStream.range(0, SEEDS)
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
        if (trials.inputs.contains(Trials.IL_BYTES)) {
            models.put("il-size", new LinearModel(new int[] {trials.inputs.indexOf(Trials.IL_BYTES)}, 0));
        }
        models.put(
                "ridge",
                new LinearModel(IntStream.range(0, trials.inputs.size()).toArray(), RIDGE_PENALTY));
        models.put("random-forest", new Forest(trials.inputs));
        models.forEach((name, model) -> {
            List<Scores> scores =
                    divisions.parallelStream().map(folds -> folds.of(model)).toList();
            lines.add(line(first, trials, name, name.equals("il-size") ? 1 : trials.inputs.size(), scores, null));
        });
    }

    private static @Nullable String obstacle(Trials trials) {
        if (trials.inputs.isEmpty()) {
            return "The policy printed no observations; sweep with JitInlinePolicyModel=1.";
        }
        return trials.all.size() < LEAST_INLINES || trials.groups().size() < 2
                ? "A held-out score needs " + LEAST_INLINES + " inlines, in two benchmarks or roots."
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
        String leftOut = trials.unknown.isEmpty()
                ? null
                : "Left out as possible outcomes: " + String.join(", ", trials.unknown) + ".";
        String note = Stream.of(obstacle != null ? obstacle : sampled, leftOut)
                .filter(Objects::nonNull)
                .collect(Collectors.joining(" "));
        return Samples.line(
                COLUMNS,
                first,
                KEY,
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
