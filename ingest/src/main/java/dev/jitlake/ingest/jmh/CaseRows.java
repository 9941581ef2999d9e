package dev.jitlake.ingest.jmh;

import dev.jitlake.ingest.benchmark.BenchmarkCase;
import dev.jitlake.ingest.benchmark.Modality;
import dev.jitlake.ingest.benchmark.Statistics;
import dev.jitlake.ingest.jmh.Entry.Metric;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.schemas.BenchmarkMetricRow;
import dev.jitlake.schemas.BenchmarkRow;
import dev.jitlake.schemas.IterationRow;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns one entry into the rows of its case. */
final class CaseRows {
    private static final String TIME_UNIT = "ns/op";
    static final String ALLOCATION = "gc.alloc.rate.norm";
    private static final Map<String, Double> NANOSECONDS = Map.of(
            "ns/op", 1d, "us/op", 1e3, "ms/op", 1e6, "s/op", 1e9, "min/op", 60e9, "hr/op", 3600e9, "day/op", 86_400e9);

    private final Entry entry;
    private final Function<String, CorruptTraceException> fault;
    private final Map<String, Metric> secondary = new LinkedHashMap<>();
    private final Metric primary;
    private final double scale;
    private final BenchmarkRow row;
    private final BenchmarkCase rows;
    private int notFinite;
    private boolean isCoarse;

    CaseRows(int caseId, Entry entry, Function<String, CorruptTraceException> fault) throws CorruptTraceException {
        this.entry = entry;
        this.fault = fault;
        primary = required(entry.primaryMetric(), "primaryMetric");
        Map<String, String> params = new LinkedHashMap<>();
        if (entry.params() != null) {
            for (Map.Entry<String, @Nullable String> param : entry.params().entrySet()) {
                params.put(param.getKey(), required(param.getValue(), "a parameter's value"));
            }
        }
        if (entry.secondaryMetrics() != null) {
            for (Map.Entry<String, @Nullable Metric> metric :
                    entry.secondaryMetrics().entrySet()) {
                secondary.put(nameOf(metric.getKey()), required(metric.getValue(), "a secondary metric"));
            }
        }
        row = new BenchmarkRow(caseId, required(entry.benchmark(), "benchmark"), params);
        row.mode = required(entry.mode(), "mode");
        String unit = required(primary.scoreUnit(), "scoreUnit");
        if (!NANOSECONDS.containsKey(unit) && !unit.startsWith("ops/")) {
            throw fault.apply("the unit " + unit + " is neither a time per operation nor a throughput");
        }
        scale = NANOSECONDS.getOrDefault(unit, 1d);
        row.unit = stored(unit);
        row.higherIsBetter = unit.startsWith("ops/");
        rows = new BenchmarkCase(row);
    }

    /** Up to 1.36, {@code ·gc.count} and {@code get·p0.50} stand for {@code gc.count} and {@code p0.50}. */
    private String nameOf(String metric) {
        String method = methodOf(Objects.requireNonNullElse(entry.benchmark(), ""));
        // A console with another code page garbles the dot.
        String name = metric.replaceAll("\u00C2·|[?\uFFFD]", "·");
        return name.startsWith("·") || name.startsWith(method + "·")
                ? name.substring(name.indexOf('·') + 1)
                : name.replace('·', ':');
    }

    static String methodOf(String benchmark) {
        return benchmark.substring(benchmark.lastIndexOf('.') + 1);
    }

    private static String stored(String unit) {
        return NANOSECONDS.containsKey(unit) ? TIME_UNIT : unit;
    }

    /** Adds what only a text has, and allows for its rounding. */
    CaseRows asPrinted(PrintedCase printed) {
        Long count = printed.count();
        row.n = count == null || count > Integer.MAX_VALUE ? null : Math.toIntExact(count);
        rows.markIterationsRounded();
        isCoarse = printed.score != null && printed.score.isCoarse();
        return this;
    }

    void write(RowSink sink) throws CorruptTraceException {
        describe();
        if (primary.rawDataHistogram() != null) {
            addHistograms(primary.rawDataHistogram());
        } else if (primary.rawData() != null) {
            addIterations(primary.rawData());
        }
        if (isCoarse) {
            rows.warn("the score was printed with too few digits; use a finer -tu, or -rf json");
        } else if (notFinite > 0) {
            rows.warn("values that are not finite are left out (" + notFinite + ")");
        } else if (row.mean == null) {
            rows.warn("no result: the score is not a number");
        }
        rows.write(sink, Modality.CURRENT);
        for (Map.Entry<String, Metric> metric : secondary.entrySet()) {
            String unit = required(metric.getValue().scoreUnit(), "scoreUnit");
            BenchmarkMetricRow out = new BenchmarkMetricRow(row.caseId, metric.getKey(), stored(unit));
            out.score = scaled(metric.getValue().score(), NANOSECONDS.getOrDefault(unit, 1d));
            out.error = scaled(metric.getValue().scoreError(), NANOSECONDS.getOrDefault(unit, 1d));
            sink.add(out);
        }
    }

    private void describe() {
        row.harness = "jmh";
        row.harnessVersion = entry.jmhVersion();
        row.methodName = methodOf(row.benchmark);
        row.runtimeVersion = entry.vmVersion();
        row.threads = entry.threads();
        row.mean = scaled(primary.score(), scale);
        row.error = scaled(primary.scoreError(), scale);
        row.median = primary.scorePercentiles() == null
                ? score("p0.50", scale)
                : scaled(primary.scorePercentiles().get("50.0"), scale);
        row.allocatedBytesPerOp = score(ALLOCATION, 1);
        row.jitTimeNs = score("compiler.time.total", 1e6);
        Double measured = score("compiler.time.measurement", 1e6);
        row.measuredJitTimeNs = measured == null ? score("compiler.time.profiled", 1e6) : measured;
    }

    private void addIterations(double[][] forks) throws CorruptTraceException {
        boolean isOneCall = "ss".equals(row.mode) && Objects.equals(entry.measurementBatchSize(), 1);
        for (int fork = 0; fork < forks.length; fork++) {
            double[] values = required(forks[fork], "a fork's rawData");
            for (int i = 0; i < values.length; i++) {
                IterationRow added = add(fork, i, values.length, values[i]);
                if (added != null && isOneCall) {
                    added.operations = 1L;
                    added.elapsedNs = added.value;
                }
            }
        }
    }

    private void addHistograms(double[][][][] forks) throws CorruptTraceException {
        for (int fork = 0; fork < forks.length; fork++) {
            double[][][] histograms = required(forks[fork], "a fork's histograms");
            for (int i = 0; i < histograms.length; i++) {
                for (double[] pair : required(histograms[i], "a histogram")) {
                    if (pair == null || pair.length != 2 || pair[1] < 1 || pair[1] != Math.rint(pair[1])) {
                        throw fault.apply("a histogram holds something other than pairs of a value and a count");
                    }
                    IterationRow added = add(fork, i, histograms.length, pair[0]);
                    if (added != null) {
                        added.weight = (long) pair[1];
                    }
                }
            }
        }
    }

    private @Nullable IterationRow add(int fork, int iteration, int iterations, double value)
            throws CorruptTraceException {
        if (!Double.isFinite(value * scale)) {
            notFinite++;
            return null;
        } else if (Math.abs(value * scale) > Statistics.MAX_VALUE) {
            throw fault.apply("the value " + value + " is too large to be a measurement");
        }
        IterationRow added = rows.add(iteration + 1, value * scale);
        added.fork = fork + 1;
        Metric allocation = secondary.get(ALLOCATION);
        double[][] bytes = allocation == null ? null : allocation.rawData();
        // A profiler's list skips the iterations for which it has nothing, so a shorter one cannot be aligned.
        if (bytes != null && fork < bytes.length && bytes[fork] != null && bytes[fork].length == iterations) {
            added.allocatedBytesPerOp = scaled(bytes[fork][iteration], 1);
        }
        return added;
    }

    private @Nullable Double score(String name, double factor) {
        Metric metric = secondary.get(name);
        return metric == null ? null : scaled(metric.score(), factor);
    }

    private static @Nullable Double scaled(@Nullable Double value, double factor) {
        return value == null || !Double.isFinite(value * factor) ? null : value * factor;
    }

    private <T> T required(@Nullable T value, String what) throws CorruptTraceException {
        if (value == null) {
            throw fault.apply(what + " is missing");
        }
        return value;
    }
}
