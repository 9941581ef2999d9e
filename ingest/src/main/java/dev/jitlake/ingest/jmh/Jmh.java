package dev.jitlake.ingest.jmh;

import dev.jitlake.ingest.benchmark.JsonText;
import dev.jitlake.ingest.benchmark.ResultFiles;
import dev.jitlake.ingest.plan.Figure;
import dev.jitlake.ingest.plan.MatchKey;
import dev.jitlake.ingest.plan.ResultKey;
import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.NothingCompleteException;
import dev.jitlake.ingest.reader.Probe;
import dev.jitlake.ingest.reader.ProcessSlices;
import dev.jitlake.ingest.reader.RunPlan;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.reader.Spool;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.ingest.reader.TraceReader;
import dev.jitlake.schemas.Ids;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** JMH's results. They name no process and no time, so a file is known by its cases. */
public final class Jmh implements TraceReader {
    static final String JSON = "jmh-json";
    static final String CONSOLE = "jmh-log";
    static final String CSV = "jmh-csv";
    static final String TABLE = "jmh-table";

    private static final List<String> RICHEST_FIRST = List.of(JSON, CONSOLE, CSV, TABLE);
    private static final Pattern OPENING = Pattern.compile("\\s*+\\[\\s*+\\{");
    private static final Pattern OWN_KEY = Pattern.compile("\"(jmhVersion|primaryMetric|measurementBatchSize)\"\\s*+:");

    private final Spool spool = new Spool();

    @Override
    public List<Probe> probe(Source source, byte[] head) throws IOException {
        if (!ResultFiles.mayBeginWith(head)) {
            return List.of();
        }
        String start = JsonText.startOf(head);
        boolean isJson =
                OPENING.matcher(start).lookingAt() && OWN_KEY.matcher(start).find();
        try (Content content = source.open()) {
            return isJson ? List.of(ofJson(content)) : ofText(source, Launch.allIn(content));
        }
    }

    private static Probe ofJson(Content content) throws IOException {
        StringBuilder digests = new StringBuilder();
        List<ResultKey.Result> results = new ArrayList<>();
        boolean isWhole = Entries.forEach(content, (number, entry, fault) -> {
            String digest = Entries.digest(entry);
            digests.append(digest);
            results.add(entry.result(digest));
        });
        if (results.isEmpty()) {
            throw new NothingCompleteException(JSON, "cut short before its first result ends");
        }
        String identity = (isWhole ? "" : Probe.TENTATIVE) + "jmh/" + Ids.run(digests.toString());
        return new Probe(JSON, new ResultKey(JSON, 0, 0, 0, results), null, identity, null, results.size());
    }

    private List<Probe> ofText(Source source, List<Launch> found) throws IOException {
        List<Launch> launches =
                found.stream().filter(launch -> !launch.cases().isEmpty()).toList();
        if (launches.isEmpty() && !found.isEmpty()) {
            throw new NothingCompleteException(found.get(0).format(), "no case has a whole result");
        }
        List<Long> starts =
                launches.stream().skip(1).map(launch -> launch.firstLine).toList();
        List<Probe.Slice> slices = starts.isEmpty() ? List.of() : ProcessSlices.of(source, starts, number -> "", spool);
        List<Probe> probes = new ArrayList<>();
        for (Launch launch : launches) {
            String format = launch.format();
            String digests = launch.cases().stream()
                    .map(one -> Entries.digest(one.entry()))
                    .collect(Collectors.joining());
            MatchKey key = new ResultKey(
                    format,
                    0,
                    0,
                    0,
                    launch.cases().stream().map(PrintedCase::result).toList());
            Probe.Slice slice = slices.isEmpty() ? null : slices.get(probes.size());
            probes.add(new Probe(format, key, null, Probe.TENTATIVE + format + "/" + Ids.run(digests), slice, launch));
        }
        return probes;
    }

    /** A case by what every export has of it. A score that is no number counts as 0. */
    static ResultKey.Result resultOf(
            String benchmark,
            String mode,
            @Nullable Figure score,
            @Nullable Figure error,
            @Nullable Long samples,
            @Nullable Figure rawValues) {
        return new ResultKey.Result(
                (CaseRows.methodOf(benchmark) + " " + mode).hashCode(),
                Objects.requireNonNullElse(score, new Figure(0, 0)),
                error,
                samples == null ? null : new Figure(samples.doubleValue(), 0),
                rawValues);
    }

    /** Who has the forks print their compiles wants those, and can have the results in a file of their own. */
    @Override
    public Precedence precedenceOf(@Nullable String format) {
        return JSON.equals(format) || CSV.equals(format) ? Precedence.ALONE : Precedence.LAST;
    }

    @Override
    public void close() {
        spool.close();
    }

    @Override
    public List<RunPlan> assemble(List<Trace> files) {
        return List.of(new JmhRun(files.stream()
                .sorted(Comparator.comparingInt((Trace file) -> -JmhRun.casesOf(file))
                        .thenComparing(
                                file -> RICHEST_FIRST.indexOf(file.probe().format()))
                        .thenComparing(file -> file.probe().identity().startsWith(Probe.TENTATIVE)))
                .toList()));
    }
}
