package dev.jitlake.schemas;

import org.jspecify.annotations.Nullable;

/** A secondary metric of a JMH case: a profiler's figure, a percentile or a group's member. */
public final class BenchmarkMetricRow implements Row {
    @Meaning("The case.")
    public final int caseId;

    @Meaning("As JMH 1.37 names it, such as `gc.count`, `compiler.time.total` or `p0.99`.")
    public final String name;

    @Meaning("`ns/op` for a time per operation, else JMH's own.")
    public final String unit;

    @Meaning("As JMH reports it: by the metric, a mean, a sum or a maximum over all forks. NULL if it is not finite.")
    public @Nullable Double score;

    @Meaning("Half the width of a mean's 99.9% confidence interval.")
    public @Nullable Double error;

    public BenchmarkMetricRow(int caseId, String name, String unit) {
        this.caseId = caseId;
        this.name = name;
        this.unit = unit;
    }
}
