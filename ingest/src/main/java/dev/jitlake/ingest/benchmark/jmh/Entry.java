package dev.jitlake.ingest.benchmark.jmh;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One element of a result file, under JMH's own names. {@code jvmArgs} is not read, since it may hold secrets. */
record Entry(
        @Nullable String jmhVersion,
        @Nullable String benchmark,
        @Nullable String mode,
        @Nullable Integer threads,
        @Nullable String vmName,
        @Nullable String vmVersion,
        @Nullable Integer measurementBatchSize,
        @Nullable Map<String, @Nullable String> params,
        @Nullable Metric primaryMetric,
        @Nullable Map<String, @Nullable Metric> secondaryMetrics) {
    /**
     * @param rawData by fork and iteration
     * @param rawDataHistogram in {@code sample} mode, pairs of a value and its count by fork and iteration
     */
    record Metric(
            @Nullable Double score,
            @Nullable Double scoreError,
            @Nullable String scoreUnit,
            @Nullable Map<String, Double> scorePercentiles,
            double @Nullable [][] rawData,
            double @Nullable [][][][] rawDataHistogram) {}
}
