package dev.jitlake.jobs.learn;

import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.session.Job;
import dev.jitlake.jobs.sql.SqlJobs;
import dev.jitlake.jobs.views.Parameter;
import java.util.List;
import java.util.Map;

/** The job {@code training-set}: one of two queries, since sites and trials have different features. */
public final class TrainingSet {
    private static final String ROWS = "rows";
    private static final String ORDER = "order";

    public static final Job JOB = new Job(
            "training-set",
            "What did the inliner see at each call site, what did it decide, and what came of it?",
            """
                One flat row per call site, for `--out sites.parquet`. The columns run from what names the site, through the \
                features (`callee_bytes` to `is_force_inline`) and the decision (`outcome` to `is_rated`), to what came of \
                it: the inline's own `size_delta_bytes` and `time_delta_ns` where a limit sweep measured them, and the whole \
                compilation's code and time. Split by `fold`, which keeps a class together. With `rows=trials` a row is one \
                of RyuJIT's measured inlines, with a column for each observation of its policy.""",
            List.of(
                    new Parameter(
                            ROWS, "sites|trials", "sites", "The decisions of any trace, or RyuJIT's measured inlines."),
                    new Parameter(
                            ORDER,
                            "any|site",
                            "any",
                            "With site, sites are sorted by run, compilation and ordinal, so that the output is the same each"
                                    + " time. That takes about twice as long."),
                    Parameter.REGIME),
            TrainingSet::answer);

    private TrainingSet() {}

    private static Result answer(Analysis analysis, Map<String, Object> values) {
        String regime = Parameter.REGIME.name();
        return "trials".equals(values.get(ROWS))
                ? analysis.stream(SqlJobs.resource(TrainingSet.class, "trial-rows"), Map.of())
                : analysis.stream(
                        SqlJobs.resource(
                                TrainingSet.class, "site".equals(values.get(ORDER)) ? "sorted-site-rows" : "site-rows"),
                        Map.of(regime, String.valueOf(values.get(regime))));
    }
}
