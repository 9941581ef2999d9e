package dev.jitlake.bench;

import static dev.jitlake.bench.Row.text;

import dev.jitlake.bench.Corpus.Traces;
import dev.jitlake.capture.files.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Ingest, planning and the main jobs on a synthetic corpus and on a tenth of it, once each: with the local engine, and on
 * a standalone cluster if there is a Spark in SPARK_HOME.
 */
final class ScaleRows {
    private static final List<String> JOBS =
            List.of("overview", "inline-reasons", "size-vs-time", "inline-rate-by-size");

    private final Rig rig;
    private final List<Path> logs;
    private final int files;

    ScaleRows(Rig rig, Corpus corpus, int files) throws IOException {
        this.rig = rig;
        this.logs = corpus.smallLogs();
        this.files = files;
    }

    List<Row> scale() throws IOException, InterruptedException {
        Path folder = rig.scratch.resolve("scale");
        Folders.delete(folder);
        List<Traces> sizes = List.of(
                SyntheticCopies.make(logs, folder.resolve("small"), files / 10),
                SyntheticCopies.make(logs, folder.resolve("large"), files));
        List<Row> rows = new ArrayList<>(on("Local engine", sizes));
        String spark = System.getenv("SPARK_HOME");
        if (spark == null) {
            rows.add(new Row("Cluster", "skipped", "SPARK_HOME is not set"));
        } else {
            rig.buildForSpark();
            try (StandaloneCluster cluster = new StandaloneCluster(Path.of(spark), folder)) {
                rows.addAll(on("Cluster", sizes, cluster.start(rig.threads)));
            }
        }
        Folders.delete(folder);
        return rows;
    }

    private List<Row> on(String engine, List<Traces> sizes, String... options)
            throws IOException, InterruptedException {
        Map<String, List<Timings>> steps = new LinkedHashMap<>();
        List<String> lakes = new ArrayList<>();
        for (Traces traces : sizes) {
            Path lake = rig.ingestAnew(traces, next(steps, "ingest"), options);
            List<String> counts = rig.rows(lake, "SELECT (SELECT count(*) FROM runs), count(*) FROM inlines")
                    .get(0);
            lakes.add(text(
                    "%,d runs with %,d inline rows in %,.0f MB",
                    Long.parseLong(counts.get(0)), Long.parseLong(counts.get(1)), Corpus.bytesOfLake(lake) / 1e6));

            Path added = Files.copy(logs.get(0), traces.folder().resolve("new.log"));
            next(steps, "planning, to add one file").run(rig.ingest(traces, lake, options), rig.scratch);
            Files.delete(added);

            for (String job : JOBS) {
                List<String> command =
                        rig.jitlake("run", job, "--lake=" + lake, "--out=" + rig.scratch.resolve("result.parquet"));
                command.addAll(List.of(options));
                next(steps, "`" + job + "`").run(command, rig.scratch);
            }
        }
        List<Row> rows =
                new ArrayList<>(List.of(new Row(engine + ": the synthetic lakes", "", String.join(", and ", lakes))));
        steps.forEach((step, both) -> {
            Timings small = both.get(0);
            Timings large = both.get(1);
            rows.add(new Row(
                    text("%s: %s, for 10 times the files", engine, step),
                    text(
                            "%.1fx the time, %.1fx the memory",
                            large.median() / small.median(), (double) large.peakMegabytes() / small.peakMegabytes()),
                    text(
                            "%s and %d MB, over %s and %d MB",
                            large, large.peakMegabytes(), small, small.peakMegabytes())));
        });
        return rows;
    }

    private static Timings next(Map<String, List<Timings>> steps, String step) {
        Timings timings = new Timings(step);
        steps.computeIfAbsent(step, name -> new ArrayList<>()).add(timings);
        return timings;
    }
}
