package dev.jitlake.ingest.benchmark.bdn;

import com.google.gson.FieldNamingPolicy;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import com.google.gson.stream.MalformedJsonException;
import dev.jitlake.ingest.benchmark.Statistics;
import dev.jitlake.ingest.plan.Figure;
import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.Lines;
import java.io.EOFException;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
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
            @Nullable List<@Nullable Metric> metrics) {}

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

    record Metric(@Nullable String value, @Nullable Descriptor descriptor) {}

    record Descriptor(@Nullable String id) {}

    private final Content content;
    private final JsonReader json;
    private final List<Case> cases = new ArrayList<>();
    private @Nullable Host host;
    private boolean isFull;

    private JsonReport(Content content, Reader reader) {
        this.content = content;
        this.json = new JsonReader(reader);
    }

    /** Whether the first few kilobytes of a text are those of an export. */
    static boolean beginsWith(String start) {
        return start.stripLeading().startsWith("{")
                && (start.contains("\"HostEnvironmentInfo\"")
                        || (start.contains("\"Benchmarks\"")
                                && KEY_OF_CASE.matcher(start).find()));
    }

    static Export read(Content content) throws IOException {
        Reader reader = Lines.decode(content);
        JsonReport report = new JsonReport(content, reader);
        String loss = null;
        try {
            report.readAll();
        } catch (EOFException
                | MalformedJsonException
                | JsonParseException
                | IllegalStateException
                | NumberFormatException e) {
            String cause =
                    String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage());
            if (!(e instanceof EOFException) && !(e instanceof MalformedJsonException && reader.read() < 0)) {
                throw new CorruptTraceException(
                        content.source(),
                        "damaged JSON: "
                                + cause.lines()
                                        .findFirst()
                                        .orElse("")
                                        .replaceFirst("^Use JsonReader.* JSON", "bad syntax"));
            }
            loss = report.json.getPath() + ": the JSON breaks off or is damaged near its end";
        }
        return report.export(loss);
    }

    private void readAll() throws IOException {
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
        json.setStrictness(Strictness.LENIENT);
        if (json.peek() != JsonToken.END_DOCUMENT) {
            throw new CorruptTraceException(content.source(), "damaged JSON: more text follows the export");
        }
    }

    private Export export(@Nullable String loss) {
        Export export = new Export(isFull ? Format.FULL_JSON : Format.BRIEF_JSON);
        export.cases.addAll(cases);
        if (loss != null) {
            export.losses.add(loss);
        }
        if (host != null) {
            export.version = host.benchmarkDotNetVersion;
            for (Case one : cases) {
                one.runtime = one.job.runsOnHostsRuntime() ? host.runtimeVersion : null;
            }
        }
        return export;
    }

    private void add(@Nullable Benchmark benchmark) throws CorruptTraceException {
        Case one = benchmark == null || benchmark.displayInfo == null ? null : Names.caseOf(benchmark.displayInfo);
        if (benchmark == null || one == null) {
            throw corrupt("DisplayInfo does not name a case");
        } else if (cases.size() == Export.MAX_CASES) {
            throw corrupt("more than " + Export.MAX_CASES + " cases, the limit");
        }
        one.qualify(
                benchmark.fullName != null
                        ? Names.classOf(benchmark.fullName)
                        : Names.joined(textOf(benchmark.namespace), textOf(benchmark.type)));
        isFull |= benchmark.measurements != null;
        if (benchmark.statistics != null) {
            addMeasurements(one, benchmark.measurements);
            addStatistics(one, benchmark.statistics);
            addDiagnoses(one, benchmark);
        }
        cases.add(one);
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
        one.n = summary.n;
        one.mean = Figure.exact(number("Mean", summary.mean));
        one.median = number("Median", summary.median);
        one.stddev = Figure.exact(number("StandardDeviation", summary.standardDeviation));
        if (summary.confidenceInterval != null) {
            one.error = Figure.exact(number("Margin", summary.confidenceInterval.margin));
        }
    }

    private void addDiagnoses(Case one, Benchmark benchmark) throws CorruptTraceException {
        Memory memory = benchmark.memory;
        if (memory != null && !Objects.equals(memory.totalOperations, 0L)) {
            one.allocatedBytes = Figure.exact(number("BytesAllocatedPerOperation", memory.bytesAllocatedPerOperation));
        }
        for (Metric metric : benchmark.metrics == null ? List.<@Nullable Metric>of() : benchmark.metrics) {
            if (metric != null && metric.descriptor != null) {
                switch (textOf(metric.descriptor.id)) {
                    case "MethodsJittedDescriptor" -> one.methodsJitted = count(metric);
                    case "MethodsTieredDescriptor" -> one.methodsTiered = count(metric);
                    case "JitAllocatedMemoryDescriptor" -> one.jitAllocatedBytes = count(metric);
                    case "Native Code Size" -> one.codeBytes = count(metric);
                    default -> {
                        // The lake has no column for the other diagnosers.
                    }
                }
            }
        }
    }

    private @Nullable Long count(Metric metric) throws CorruptTraceException {
        Double value = number("Value", metric.value);
        return value == null ? null : Math.round(value);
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
        return new CorruptTraceException(content.source(), "case " + (cases.size() + 1), cause);
    }
}
