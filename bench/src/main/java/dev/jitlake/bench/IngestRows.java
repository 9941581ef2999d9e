package dev.jitlake.bench;

import static dev.jitlake.bench.Row.text;

import dev.jitlake.bench.Corpus.Traces;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The rows about ingest. Each runs its commands by turns, so that a machine's drift falls on all of them alike. */
final class IngestRows {
    private final Rig rig;
    private final Corpus corpus;
    private final Map<Format, Traces> byFormat = new EnumMap<>(Format.class);
    private final List<Timings> ingests = new ArrayList<>();

    IngestRows(Rig rig, Corpus corpus) {
        this.rig = rig;
        this.corpus = corpus;
    }

    List<Row> speed(Format format) throws IOException, InterruptedException {
        Traces traces = only(format).cached();
        Timings baseline = new Timings(format.rowName() + ": baseline");
        Timings ingest = firstIngest(format.rowName());
        byTurns(format, traces, baseline, traces, ingest);
        return List.of(Row.ratio(
                format.title + ": full ingest, commit included, over " + format.baseline,
                ingest.median() / baseline.median(),
                format.mustReach,
                format.goal,
                text("%s over %s; %s", ingest, baseline, traces)));
    }

    /** The JDK has no reader of nettrace, so the yardstick is that of the logs. */
    List<Row> nettrace() throws IOException, InterruptedException {
        String measure = "nettrace: the same, over " + Format.LOGS.baseline + " of as many bytes of log";
        Traces traces = corpus.nettraces().orElse(null);
        if (traces == null) {
            return List.of(new Row(measure, "skipped", "there is no .NET to record the traces"));
        }
        Traces logs = corpus.logsAsLargeAs(traces.cached()).cached();
        Timings baseline = new Timings("nettrace: baseline");
        Timings ingest = firstIngest("nettrace");
        byTurns(Format.LOGS, logs, baseline, traces, ingest);
        return List.of(Row.ratio(
                measure,
                ingest.median() / baseline.median(),
                1,
                0.5,
                text("%s (%s) over %s (%s)", ingest, traces, baseline, logs)));
    }

    private void byTurns(Format format, Traces bare, Timings baseline, Traces traces, Timings ingest)
            throws IOException, InterruptedException {
        for (int round = 0; round < rig.rounds; round++) {
            baseline.run(Baseline.command(format, bare.folder(), rig.threads), rig.scratch);
            rig.ingestAnew(traces, ingest);
        }
    }

    List<Row> threads() throws IOException, InterruptedException {
        List<Row> rows = new ArrayList<>();
        for (Format format : Format.values()) {
            Traces huge = corpus.huge(format).cached();
            Timings one = firstIngest("one " + format.file + " on one thread");
            Timings all = firstIngest("one " + format.file);
            for (int round = 0; round < rig.rounds; round++) {
                rig.alone().ingestAnew(huge, one);
                rig.ingestAnew(huge, all);
            }
            rows.add(Row.ratio(
                    text("One large %s: %d threads over one", format.file, rig.threads),
                    all.median() / one.median(),
                    0.65,
                    0.55,
                    text("%s over %s, in which the JVM's own threads have a core to themselves; %s", all, one, huge)));
        }
        return rows;
    }

    List<Row> scaling() throws IOException, InterruptedException {
        Traces all = corpus.all().cached();
        Traces tenth = corpus.tenth();
        Timings small = firstIngest("tenth");
        Timings large = firstIngest("corpus");
        for (int round = 0; round < rig.rounds; round++) {
            rig.ingestAnew(tenth, small);
            rig.ingestAnew(all, large);
        }
        return List.of(new Row(
                "Time for 10 times the files",
                text("%.1fx", large.median() / small.median()),
                text("%s (%s) over %s (%s)", large, all, small, tenth)));
    }

    List<Row> again() throws IOException, InterruptedException {
        Traces all = corpus.all().cached();
        Traces one = corpus.smallestFile();
        Timings first = firstIngest("corpus");
        Timings again = new Timings("corpus: ingest again");
        Timings startUp = new Timings("one file: ingest again");
        Path lakeOfOne = rig.lakeOf(one);
        for (int round = 0; round < rig.rounds; round++) {
            Path lake = rig.ingestAnew(all, first);
            again.run(rig.ingest(all, lake), rig.scratch);
            startUp.run(rig.ingest(one, lakeOfOne), rig.scratch);
        }
        return List.of(new Row(
                "Ingest again with nothing changed, over the first ingest, both less start-up",
                text("%.1f%%", 100 * (again.median() - startUp.median()) / (first.median() - startUp.median())),
                text("%s over %s; start-up %s", again, first, startUp)));
    }

    /** Takes in the ingests of the rows measured before it. */
    List<Row> memory() throws IOException, InterruptedException {
        Map<Timings, Traces> inputs = new LinkedHashMap<>();
        inputs.put(firstIngest("corpus"), corpus.all());
        for (Format format : Format.values()) {
            inputs.put(firstIngest("one " + format.file), corpus.huge(format));
        }
        List<String> each = new ArrayList<>();
        for (Map.Entry<Timings, Traces> input : inputs.entrySet()) {
            rig.ingestAnew(input.getValue(), input.getKey());
            each.add(text("%d MB for %s", input.getKey().peakMegabytes(), input.getValue()));
        }
        Timings worst = Timings.hungriest(ingests);
        return List.of(Row.memory(
                "Peak resident memory of ingest, any input",
                worst.peakMegabytes(),
                512,
                384,
                text("the highest of all rounds, in \"%s\"; %s", worst.name(), String.join("; ", each))));
    }

    List<Row> size() throws IOException, InterruptedException {
        List<Row> rows = new ArrayList<>();
        for (Format format : Format.values()) {
            Traces traces = only(format);
            long bytes = Corpus.bytesOfLake(rig.lakeOf(traces));
            double parts = (double) traces.bytes() / bytes;
            String measure = format.title + ": lake size over raw size";
            String detail = text("%.1f MB for %s", bytes / 1e6, traces);
            rows.add(
                    format == Format.LOGS
                            ? Row.fraction(measure, parts, 50, 80, detail)
                            : new Row(measure, text("1/%.1f", parts), detail));
        }
        return rows;
    }

    private Traces only(Format format) throws IOException {
        Traces traces = byFormat.get(format);
        if (traces == null) {
            traces = corpus.only(format);
            byFormat.put(format, traces);
        }
        return traces;
    }

    private Timings firstIngest(String name) {
        Timings timings = new Timings(name + ": ingest");
        ingests.add(timings);
        return timings;
    }
}
