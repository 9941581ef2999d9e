package dev.jitlake.jobs.learn;

import dev.jitlake.jobs.learn.SizeModel.Guess;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.sql.SqlJobs;
import dev.jitlake.schemas.JitlakeException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The forest that {@code inline-model} scores, fitted to all the measured inlines of one group. */
public final class SizePredictor {
    private final Trials trials;
    private final Function<double[], Guess> fitted;
    private final String basis;

    private SizePredictor(List<Line> sample) {
        Line first = sample.get(0);
        trials = CapturedTrials.of(sample);
        fitted = new GuidedForest(trials.inputs).fit(trials.examples(trials.all), 0);
        basis = Text.count(sample.size(), "measured inline") + " of " + first.get("regime") + " "
                + first.get("compiler") + " compilations"
                + (first.has("configuration") ? " with " + first.text("configuration") : "");
    }

    /**
     * Fits the model to one configuration and regime of a compiler: of several, to that with the most inlines.
     *
     * @throws JitlakeException if the lake has too few
     */
    public static SizePredictor fit(Analysis analysis, String runtime, String compiler) {
        List<List<Line>> groups = new ArrayList<>();
        Samples.forEach(
                analysis.stream(
                        SqlJobs.resource(SizePredictor.class, "trials"),
                        Map.of(Samples.PARAMETER, InlineModel.DEFAULT_SAMPLE)),
                Trials.KEY,
                sample -> {
                    Line first = sample.get(0);
                    if (Trials.areCaptured(first) && first.is("runtime", runtime) && first.is("compiler", compiler)) {
                        groups.add(sample);
                    }
                });
        return groups.stream()
                .max(Comparator.comparingLong(sample -> sample.get(0).integer("total")))
                .filter(sample -> sample.size() >= InlineModel.LEAST_INLINES)
                .map(SizePredictor::new)
                .orElseThrow(() -> new JitlakeException("the size model needs " + InlineModel.LEAST_INLINES
                        + " measured inlines of " + compiler + " in the lake; measure them with capture --marginal,"
                        + " and ingest its folder"));
    }

    /**
     * The bytes of machine code that inlining a site would add: above 0 just where most trees say that it grows.
     *
     * @param features named as in {@code inline_steps.features}; an unknown one is absent
     */
    public double predict(Map<String, Double> features) {
        Guess guess = fitted.apply(trials.vectorOf(features));
        return guess.grows() ? Math.max(1, guess.change()) : Math.min(0, guess.change());
    }

    /** What it was fitted to, in words. */
    public String basis() {
        return basis;
    }
}
