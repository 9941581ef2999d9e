package dev.jitlake.jobs.learn;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.session.Job;
import dev.jitlake.jobs.sql.SqlJobs;
import dev.jitlake.jobs.views.Parameter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The job {@code training-set}: one of two queries, since sites and trials have different features. */
public final class TrainingSet {
    private static final String ROWS = "rows";
    private static final String ORDER = "order";

    /** A steps file may name a feature anything, and only these names are safe in SQL. */
    private static final Pattern PLAIN_NAME = Pattern.compile("[a-z0-9_]+");

    public static final Job JOB = new Job(
                    "training-set",
                    "What did the inliner see at each call site, what did it decide, and what came of it?",
                    """
                One flat row per call site, for `--out sites.parquet`. The columns run from what names the site, through the \
                features (`callee_bytes` to `is_force_inline`) and the decision (`outcome` to `is_rated`), to what came of \
                it: the inline's own `size_delta_bytes` and `time_delta_ns` where they were measured, and the whole \
                compilation's code and time. Split by `fold`, which keeps a class together. The `feature_` columns are those \
                of `capture --marginal`. They are filled only for its inlines, so they predict a cost and give a decision \
                away. With `rows=trials` a row is a measured inline, with those features or with a column for each \
                observation of RyuJIT's policy; split these by `target` or `benchmark`.""",
                    List.of(
                            new Parameter(
                                    ROWS,
                                    "sites|trials",
                                    "sites",
                                    "The decisions of any trace, or the measured inlines."),
                            new Parameter(
                                    ORDER,
                                    "any|site",
                                    "any",
                                    "With site, sites are sorted by run, compilation and ordinal, so that the output is the same each"
                                            + " time. That takes about twice as long."),
                            Parameter.INCLUDE,
                            Parameter.EXCLUDE,
                            Parameter.REGIME),
                    TrainingSet::answer)
            .showing(
                    "callee+compiler+tier+outcome, callee_bytes, size_delta_bytes, root, depth, call_count, reason, run_id",
                    "series policy");

    private TrainingSet() {}

    private static Result answer(Analysis analysis, Map<String, Object> values) {
        Map<String, String> parts = new HashMap<>(Map.of("features", featureColumns(analysis)));
        if ("trials".equals(values.get(ROWS))) {
            if (!parts.containsValue("") && own(analysis, "dumps").isEmpty()) {
                parts.put("observations", "");
            }
            return analysis.stream(SqlJobs.resource(TrainingSet.class, "trial-rows", parts), Map.of());
        }
        String regime = Parameter.REGIME.name();
        String query = "site".equals(values.get(ORDER)) ? "sorted-site-rows" : "site-rows";
        return analysis.stream(
                SqlJobs.resource(TrainingSet.class, query, parts), Map.of(regime, String.valueOf(values.get(regime))));
    }

    /** A column for each feature of the captured steps. The engines share no way to spread a map. */
    private static String featureColumns(Analysis analysis) {
        return own(analysis, "feature-names").stream()
                .flatMap(line -> ((List<?>) requireNonNull(line.get("names"))).stream())
                .map(String::valueOf)
                .filter(PLAIN_NAME.asMatchPredicate())
                .distinct()
                .sorted()
                .map(name -> "m.features['" + name + "'] AS feature_" + name + ", ")
                .collect(joining());
    }

    private static List<Line> own(Analysis analysis, String query) {
        return Result.of(analysis.stream(SqlJobs.resource(TrainingSet.class, query), Map.of())
                        .rows())
                .lines();
    }
}
