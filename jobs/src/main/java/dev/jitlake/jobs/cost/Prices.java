package dev.jitlake.jobs.cost;

import static java.util.stream.Collectors.groupingBy;

import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.views.JobSettings;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.math3.linear.ArrayRealVector;

/** The {@code additive} model of one measure, for the compilations that may be pooled. */
public final class Prices {
    private final Line series;
    private final Fit fit;

    private Prices(Series series) {
        this.series = series.first();
        this.fit = Fit.nonNegative(series.total(Series.RELATIVE), series.terms());
    }

    /** For each of some sets of the selected runs, which the caller has made alike, the prices that it has compilations enough for. */
    public static List<List<Prices>> in(Analysis analysis, String regime, List<Set<String>> sets) {
        Map<String, List<Line>> byRun =
                Result.of(Series.sums(analysis, new JobSettings(regime, true), "run")
                                .rows())
                        .lines()
                        .stream()
                        .collect(groupingBy(line -> line.text("run_id")));
        return sets.stream()
                .map(runs -> of(runs.stream()
                        .sorted()
                        .flatMap(run -> byRun.getOrDefault(run, List.of()).stream())
                        .toList()))
                .toList();
    }

    private static List<Prices> of(List<Line> sums) {
        return Series.in(sums).stream()
                .filter(series -> series.hasTree() && series.obstacle() == null)
                .map(Prices::new)
                .toList();
    }

    /** A row that says what is priced, in the columns with which a row of {@code cost-model} begins. */
    public Line series() {
        return series;
    }

    public double of(
            int rootBytes, boolean isOsr, double inlinedBytes, double inlines, double refusals, double intrinsics) {
        double[] terms = {1, rootBytes, inlinedBytes, inlines, refusals, intrinsics, isOsr ? 1 : 0, 0};
        return fit.coefficients().dotProduct(new ArrayRealVector(terms, false));
    }
}
