package dev.jitlake.jobs.cost;

import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.views.JobSettings;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The {@code additive} model of one measure, for the compilations that may be pooled. */
public final class Prices {
    private final Line series;
    private final Fit fit;

    private Prices(Series series) {
        this.series = series.key();
        this.fit = Fit.nonNegative(series.total(Form.RELATIVE), series.terms());
    }

    /** For each of some sets of the selected runs, which the caller has made alike, the compiler's prices that it has compilations enough for. */
    public static List<List<Prices>> in(Analysis analysis, String regime, String compiler, List<Set<String>> sets) {
        Map<String, Tallies> byRun = Tallies.perRun(analysis, new JobSettings(regime, true), compiler);
        return sets.stream().map(runs -> of(runs, byRun)).toList();
    }

    private static List<Prices> of(Set<String> runs, Map<String, Tallies> byRun) {
        Tallies all = new Tallies();
        runs.stream().sorted().map(byRun::get).filter(Objects::nonNull).forEach(all::add);
        return all.series().stream()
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
        return Sums.dot(fit.coefficients(), terms);
    }
}
