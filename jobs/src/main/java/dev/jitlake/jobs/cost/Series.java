package dev.jitlake.jobs.cost;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.sql.SqlJobs;
import dev.jitlake.jobs.views.JobSettings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The sums for one measure of the compilations that may be pooled. */
final class Series {
    static final List<String> KEY = List.of(
            "runtime",
            "configuration",
            "compiler",
            "tier",
            "tier_name",
            "regime",
            "instrumentation",
            "time_source",
            "measure");

    /** The forms of {@code sums.sql}. */
    static final String LOG = "log";

    static final String LINEAR = "linear";
    static final String RELATIVE = "relative";

    private static final int MIN_COMPILATIONS = 30;
    private static final int FOLDS = 5;

    private final List<Line> lines;
    private final boolean hasTree;
    private final long leftOut;

    /**
     * All models of a series are over the same compilations: those with a known inlined size. A trace without callee
     * sizes knows it only where nothing was inlined, and those compilations cannot stand for the rest.
     */
    private Series(List<Line> all) {
        List<Line> withTree =
                all.stream().filter(line -> line.isTrue("has_tree")).toList();
        hasTree = withTree.size() == all.size() || sum(withTree, RELATIVE, "x3_x3") > 0;
        lines = hasTree ? withTree : all;
        leftOut = (long) sum(all, RELATIVE, "n") - n();
    }

    /** @param per {@code class} or {@code run} */
    static Result sums(Analysis analysis, JobSettings settings, String per) {
        Map<String, String> parameters = new HashMap<>(settings.asParameters());
        parameters.put("per", per);
        return analysis.stream(SqlJobs.resource(Series.class, "sums"), parameters);
    }

    static List<Series> in(List<Line> sums) {
        return sums.stream().collect(groupingBy(Series::key, LinkedHashMap::new, toList())).values().stream()
                .map(Series::new)
                .toList();
    }

    /** A row with the series' values in the columns of {@link #KEY}. */
    Line first() {
        return lines.get(0);
    }

    static List<@Nullable Object> key(Line line) {
        List<@Nullable Object> key = new ArrayList<>();
        KEY.forEach(column -> key.add(line.get(column)));
        return key;
    }

    long n() {
        return (long) sum(RELATIVE, "n");
    }

    boolean hasTree() {
        return hasTree;
    }

    /** What a reader must know about the compilations that the models are over, or null. */
    @Nullable
    String caveat() {
        if (!hasTree) {
            return "The inlined size is unknown.";
        }
        return leftOut == 0 ? null : "Without " + Text.count(leftOut, "compilation") + " of unknown inlined size.";
    }

    /** Why no model can be fitted, or null. */
    @Nullable
    String obstacle() {
        if (first().is("time_source", "log")) {
            return "Times in 1 ms steps give no model; record JFR.";
        }
        return n() < MIN_COMPILATIONS ? "A model needs " + MIN_COMPILATIONS + " compilations." : null;
    }

    /** The terms that every compilation has a value for. */
    List<Term> terms() {
        List<Term> terms = new ArrayList<>(List.of(Term.values()));
        if (sum(RELATIVE, "n_refusals") < n()) {
            terms.remove(Term.REFUSALS);
        }
        if (sum(RELATIVE, "n_intrinsics") < n()) {
            terms.remove(Term.INTRINSICS);
        }
        return terms;
    }

    SortedMap<Long, Sums> buckets(String form) {
        SortedMap<Long, Sums> buckets = new TreeMap<>();
        in(form).forEach(line ->
                buckets.merge(line.integer("bucket"), Sums.of(line), (one, other) -> Sums.total(List.of(one, other))));
        return buckets;
    }

    Sums total(String form) {
        return Sums.total(in(form).stream().map(Sums::of).toList());
    }

    /** Whether there are classes enough to hold some out, and to take their spread for an error. */
    boolean hasClasses() {
        return buckets(LOG).size() >= 2 * FOLDS;
    }

    /** R² over all folds, each predicted by a fit to the others. */
    double heldOutR2(String fitted, String scored, Function<Sums, Fit> solver) {
        SortedMap<Long, Sums> training = buckets(fitted);
        SortedMap<Long, Sums> scoring = buckets(scored);
        double error = 0;
        for (int fold = 0; fold < FOLDS; fold++) {
            error += fold(scoring, fold, true)
                    .squaredError(solver.apply(fold(training, fold, false)).coefficients());
        }
        return total(scored).r2(error);
    }

    /** R² of the compiler's own estimate; NaN if it has none. */
    double estimateR2(String form) {
        return first().has("estimate_error") ? total(form).r2(sum(form, "estimate_error")) : Double.NaN;
    }

    private static Sums fold(SortedMap<Long, Sums> buckets, int fold, boolean inside) {
        return Sums.total(buckets.entrySet().stream()
                .filter(bucket -> (bucket.getKey() % FOLDS == fold) == inside)
                .map(Map.Entry::getValue)
                .toList());
    }

    private double sum(String form, String column) {
        return sum(lines, form, column);
    }

    private static double sum(List<Line> lines, String form, String column) {
        return lines.stream()
                .filter(line -> line.is("form", form))
                .mapToDouble(line -> line.number(column))
                .sum();
    }

    private List<Line> in(String form) {
        return lines.stream().filter(line -> line.is("form", form)).toList();
    }
}
