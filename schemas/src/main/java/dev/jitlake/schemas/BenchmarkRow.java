package dev.jitlake.schemas;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A benchmark case. */
public final class BenchmarkRow implements Row {
    @Meaning("Unique within the run.")
    public final int caseId;

    @Meaning("The benchmark's full name.")
    public final String benchmark;

    @Meaning("The job or configuration that the harness names.")
    public @Nullable String job;

    @Meaning("What was measured, such as average time or throughput.")
    public @Nullable String mode;

    @Meaning("The case's parameters.")
    public final Map<String, String> params;

    @Meaning("Unit of the figures: `ns/op` for times, else the harness's own.")
    public @Nullable String unit;

    @Meaning("True for a throughput.")
    public @Nullable Boolean higherIsBetter;

    @Meaning("Mean over the measured iterations.")
    public @Nullable Double mean;

    @Meaning("Half the width of the mean's 99.9% confidence interval.")
    public @Nullable Double error;

    @Meaning("Sample standard deviation.")
    public @Nullable Double stddev;

    @Meaning("Median.")
    public @Nullable Double median;

    @Meaning("Number of measured iterations.")
    public @Nullable Integer n;

    @Meaning("Measure of multimodality; 2 for one mode.")
    public @Nullable Double mvalue;

    @Meaning("Allocation per operation.")
    public @Nullable Double allocatedBytesPerOp;

    @Meaning("Why the result should not be trusted. NULL if nothing speaks against it.")
    public @Nullable String warnings;

    public BenchmarkRow(int caseId, String benchmark, Map<String, String> params) {
        this.caseId = caseId;
        this.benchmark = benchmark;
        this.params = params;
    }
}
