package dev.jitlake.ingest.jmh;

import dev.jitlake.ingest.jvm.flags.CommandLine;
import dev.jitlake.ingest.jvm.flags.FlagEvents;
import dev.jitlake.ingest.jvm.flags.StartupOutput;
import dev.jitlake.ingest.jvm.flags.VmSettings;
import dev.jitlake.ingest.plan.Figure;
import dev.jitlake.ingest.plan.ResultKey;
import dev.jitlake.schemas.Configuration;
import dev.jitlake.schemas.OpenJ9Options;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One element of a result file, under JMH's own names.
 *
 * @param jvmArgs these may hold secrets, so only {@link #settings} looks at them
 */
record Entry(
        @Nullable String jmhVersion,
        @Nullable String benchmark,
        @Nullable String mode,
        @Nullable Integer threads,
        @Nullable String vmName,
        @Nullable String vmVersion,
        @Nullable List<@Nullable String> jvmArgs,
        @Nullable Integer measurementBatchSize,
        @Nullable Map<String, @Nullable String> params,
        @Nullable Metric primaryMetric,
        @Nullable Map<String, @Nullable Metric> secondaryMetrics) {
    @Nullable
    String runtime() {
        if (vmName != null && vmName.contains("J9")) {
            return "openj9";
        }
        return vmName != null && vmName.matches("(OpenJDK|Java HotSpot).*") ? "hotspot" : null;
    }

    /** For the key of its file. */
    ResultKey.Result result(String digest) {
        Metric primary = Objects.requireNonNullElse(primaryMetric, new Metric(null, null, null, null, null, null));
        return Jmh.resultOf(
                String.valueOf(benchmark),
                String.valueOf(mode),
                finite(primary.score),
                finite(primary.scoreError),
                primary.samples(),
                new Figure((short) digest.hashCode(), 0));
    }

    private static @Nullable Figure finite(@Nullable Double value) {
        return value == null || !Double.isFinite(value) ? null : new Figure(value, 0);
    }

    /**
     * What the forks were told about compiling.
     *
     * @param compilerFiles the texts that a capture kept
     */
    Map<String, String> settings(Map<String, String> compilerFiles) {
        List<String> options = jvmArgs == null
                ? List.of()
                : jvmArgs.stream().map(option -> Objects.toString(option, "")).toList();
        if (!"openj9".equals(runtime())) {
            return new VmSettings(CommandLine.of(options), new FlagEvents()).all(new StartupOutput(), compilerFiles);
        }
        Map<String, String> flags = new TreeMap<>();
        for (String kind : List.of("-Xjit:", "-Xaot:")) {
            options.stream()
                    .filter(option -> option.startsWith(kind))
                    .reduce((earlier, later) -> later)
                    .ifPresent(last -> OpenJ9Options.add(
                            last.substring(kind.length()), kind.equals("-Xaot:") ? OpenJ9Options.AOT : "", flags));
        }
        return flags;
    }

    /** JMH before 1.21 does not name the VM. HotSpot's flags in its arguments count all the same. */
    Map<String, String> configuration(Map<String, String> settings) {
        return Configuration.ofSettings(Objects.requireNonNullElse(runtime(), "hotspot"), vmVersion, settings);
    }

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
            double @Nullable [][][][] rawDataHistogram) {
        /** Null in {@code sample} mode, whose histograms a file need not have. */
        @Nullable
        Long samples() {
            return rawData == null
                    ? null
                    : Stream.of(rawData)
                            .mapToLong(fork -> fork == null ? 0 : fork.length)
                            .sum();
        }
    }
}
