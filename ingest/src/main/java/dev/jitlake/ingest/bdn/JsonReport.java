package dev.jitlake.ingest.bdn;

import com.google.gson.FieldNamingPolicy;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.stream.JsonReader;
import dev.jitlake.ingest.benchmark.JsonText;
import dev.jitlake.ingest.benchmark.Statistics;
import dev.jitlake.ingest.plan.Figure;
import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.CorruptTraceException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The full and brief JSON exports, read one case at a time. */
final class JsonReport {
    static final Gson GSON = new GsonBuilder()
            .setFieldNamingPolicy(FieldNamingPolicy.UPPER_CAMEL_CASE)
            .create();

    private static final Pattern NUMBER = Pattern.compile("[0-9]+(\\.[0-9]+)?([eE][-+]?[0-9]+)?");

    private static final Pattern KEY_OF_CASE =
            Pattern.compile("\"(DisplayInfo|IterationMode|OriginalValues|Descriptor)\"");

    /** The lake has no column for the other diagnosers. */
    private static final Map<String, Metric> DIAGNOSERS = Map.of(
            "MethodsJittedDescriptor", Metric.METHODS_JITTED,
            "MethodsTieredDescriptor", Metric.METHODS_TIERED,
            "JitAllocatedMemoryDescriptor", Metric.JIT_ALLOCATED,
            "Native Code Size", Metric.CODE_SIZE);

    // Figures are taken as text, since NaN is written as "".
    record Host(
            @Nullable String benchmarkDotNetVersion,
            @Nullable String runtimeVersion) {}

    record Benchmark(
            @Nullable String displayInfo,
            @Nullable String namespace,
            @Nullable String type,
            @Nullable String fullName,
            @Nullable Summary statistics,
            @Nullable Memory memory,
            @Nullable List<@Nullable Measurement> measurements,
            @Nullable List<@Nullable Diagnosis> metrics) {}

    record Summary(
            @Nullable List<@Nullable String> originalValues,
            @Nullable Integer n,
            @Nullable String mean,
            @Nullable String median,
            @Nullable String standardDeviation,
            @Nullable Interval confidenceInterval) {}

    record Interval(@Nullable String margin) {}

    record Memory(@Nullable Long totalOperations, @Nullable String bytesAllocatedPerOperation) {}

    record Measurement(
            @Nullable String iterationMode,
            @Nullable String iterationStage,
            int launchIndex,
            int iterationIndex,
            long operations,
            @Nullable String nanoseconds) {}

    record Diagnosis(@Nullable String value, @Nullable Descriptor descriptor) {}

    record Descriptor(@Nullable String id) {}

    private final Content content;
    private final Export export = new Export(Format.BRIEF_JSON);
    private @Nullable Host host;

    private JsonReport(Content content) {
        this.content = content;
    }

    /** Whether the first few kilobytes of a text are those of an export. */
    static boolean beginsWith(String start) {
        return start.stripLeading().startsWith("{")
                && (start.contains("\"HostEnvironmentInfo\"")
                        || (start.contains("\"Benchmarks\"")
                                && KEY_OF_CASE.matcher(start).find()));
    }

    static Export read(Content content) throws IOException {
        return new JsonReport(content).read(new JsonText(content));
    }

    private Export read(JsonText text) throws IOException {
        if (!text.read(this::readObject, this::damaged)) {
            export.losses.add("case " + (export.cases.size() + 1) + ": the JSON breaks off");
        } else if (text.hasTrailingText()) {
            throw damaged("more text follows the export");
        }
        for (Case one : export.cases) {
            one.format = export.format;
            one.runtime = host != null && one.job.runsOnHostsRuntime() ? host.runtimeVersion : null;
        }
        export.version = host == null ? null : host.benchmarkDotNetVersion;
        return export;
    }

    private void readObject(JsonReader json) throws IOException {
        json.beginObject();
        while (json.hasNext()) {
            switch (json.nextName()) {
                case "HostEnvironmentInfo" -> host = GSON.getAdapter(Host.class).read(json);
                case "Benchmarks" -> {
                    json.beginArray();
                    while (json.hasNext()) {
                        add(GSON.getAdapter(Benchmark.class).read(json));
                    }
                    json.endArray();
                }
                default -> json.skipValue();
            }
        }
        json.endObject();
    }

    private void add(@Nullable Benchmark benchmark) throws CorruptTraceException {
        Case one = benchmark == null || benchmark.displayInfo == null ? null : Names.caseOf(benchmark.displayInfo);
        if (benchmark == null || one == null) {
            throw corrupt("DisplayInfo does not name a case");
        }
        one.qualify(
                benchmark.fullName != null
                        ? Names.classOf(benchmark.fullName)
                        : Names.joined(textOf(benchmark.namespace), textOf(benchmark.type)));
        export.format = benchmark.measurements == null ? export.format : Format.FULL_JSON;
        if (benchmark.statistics != null) {
            addMeasurements(one, benchmark.measurements);
            addStatistics(one, benchmark.statistics);
            addDiagnoses(one, benchmark);
        }
        export.add(one, this::corrupt);
    }

    private void addMeasurements(Case one, @Nullable List<@Nullable Measurement> all) throws CorruptTraceException {
        for (Measurement each : all == null ? List.<@Nullable Measurement>of() : all) {
            Double total = each == null ? null : number("Nanoseconds", each.nanoseconds);
            if (each == null || total == null || each.operations < 1) {
                throw corrupt("a measurement lacks its Nanoseconds or Operations");
            }
            one.measurements.add(
                    textOf(each.iterationMode) + textOf(each.iterationStage),
                    each.launchIndex,
                    each.iterationIndex,
                    each.operations,
                    total);
        }
    }

    private void addStatistics(Case one, Summary summary) throws CorruptTraceException {
        if (one.measurements.results().isEmpty() && summary.originalValues != null) {
            for (String text : summary.originalValues) {
                Double value = number("OriginalValues", text);
                if (value != null) {
                    one.measurements.addValue(one.job.launches() == 1 ? 1 : null, value);
                }
            }
        }
        int count = one.measurements.results().size();
        if (count > 0 && summary.n != null && count != summary.n) {
            throw corrupt(count + " results, but N is " + summary.n);
        } else if (count > 0) {
            one.summarise();
            return;
        }
        one.set(Metric.ITERATIONS, summary.n == null ? null : new Figure(summary.n, 0));
        one.set(Metric.MEAN, figure("Mean", summary.mean));
        one.set(Metric.MEDIAN, figure("Median", summary.median));
        one.set(Metric.STDDEV, figure("StandardDeviation", summary.standardDeviation));
        if (summary.confidenceInterval != null) {
            one.set(Metric.ERROR, figure("Margin", summary.confidenceInterval.margin));
        }
    }

    private void addDiagnoses(Case one, Benchmark benchmark) throws CorruptTraceException {
        Memory memory = benchmark.memory;
        if (memory != null && !Objects.equals(memory.totalOperations, 0L)) {
            one.set(Metric.ALLOCATED, figure("BytesAllocatedPerOperation", memory.bytesAllocatedPerOperation));
        }
        for (Diagnosis each : benchmark.metrics == null ? List.<@Nullable Diagnosis>of() : benchmark.metrics) {
            Metric metric = each == null || each.descriptor == null ? null : DIAGNOSERS.get(textOf(each.descriptor.id));
            if (each != null && metric != null) {
                one.set(metric, figure("Value", each.value));
            }
        }
    }

    private @Nullable Figure figure(String name, @Nullable String text) throws CorruptTraceException {
        return Figure.exact(number(name, text));
    }

    private @Nullable Double number(String name, @Nullable String text) throws CorruptTraceException {
        if (text == null || text.isEmpty() || text.equals("NaN")) {
            return null;
        }
        double value = NUMBER.matcher(text).matches() ? Double.parseDouble(text) : Double.NaN;
        if (!(value <= Statistics.MAX_VALUE)) {
            throw corrupt(Numbers.describe(name, text) + " is not a time or a size");
        }
        return value;
    }

    private static String textOf(@Nullable String text) {
        return Objects.requireNonNullElse(text, "");
    }

    private CorruptTraceException corrupt(String cause) {
        return new CorruptTraceException(content.source(), "case " + (export.cases.size() + 1), cause);
    }

    private CorruptTraceException damaged(String cause) {
        return new CorruptTraceException(content.source(), "damaged JSON: " + cause);
    }
}
