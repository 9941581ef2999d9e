package dev.jitlake.bench;

import static dev.jitlake.bench.Row.text;

import dev.jitlake.bench.Corpus.Traces;
import dev.jitlake.capture.files.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The rows that hold Spark in local mode against the local engine. */
final class SparkRows {
    /** For the local engine, and for Spark, whose drivers get this much by default. */
    private static final List<String> PLANNING_HEAPS = List.of("600m", "1g");

    private final Rig rig;
    private final Corpus corpus;

    SparkRows(Rig rig, Corpus corpus) {
        this.rig = rig;
        this.corpus = corpus;
    }

    /** Start-up is the ingest of one small file, on either engine. */
    List<Row> spark() throws IOException, InterruptedException {
        Traces all = corpus.all().cached();
        Traces one = corpus.smallestFile();
        Timings local = new Timings("corpus: ingest");
        Timings localStart = new Timings("one file: ingest");
        Timings spark = new Timings("corpus: ingest on Spark");
        Timings sparkStart = new Timings("one file: ingest on Spark");
        rig.buildForSpark();
        for (int round = 0; round < rig.rounds; round++) {
            rig.ingestAnew(one, localStart);
            rig.ingestAnew(one, sparkStart, onSpark());
            rig.ingestAnew(all, local);
            rig.ingestAnew(all, spark, onSpark());
        }
        double ratio = (spark.medianCpu() - sparkStart.medianCpu()) / (local.medianCpu() - localStart.medianCpu());
        return List.of(new Row(
                "Ingest on Spark in local mode over the local engine, in CPU time, both less start-up",
                text("%.2fx", ratio),
                text(
                        "%.1f - %.1f s over %.1f - %.1f s; %s",
                        spark.medianCpu(), sparkStart.medianCpu(), local.medianCpu(), localStart.medianCpu(), all)));
    }

    /** One round for each engine, in which a new log joins a million files that the lake has. */
    List<Row> planning() throws IOException, InterruptedException {
        Path folder = rig.scratch.resolve("planning");
        Folders.delete(folder);
        Traces traces = new Traces(folder.resolve("traces"), List.of());
        SyntheticCatalogue.make(traces.folder(), folder.resolve("lake"), 1_000_000);
        rig.buildForSpark();
        List<Timings> engines = List.of(new Timings("local"), new Timings("Spark"));
        for (int i = 0; i < engines.size(); i++) {
            Path log = corpus.tenth().files().get(i);
            Files.copy(log, traces.folder().resolve("new-" + i));
            List<String> command = new ArrayList<>(List.of("env", "JITLAKE_JAVA_OPTS=-Xmx" + PLANNING_HEAPS.get(i)));
            command.addAll(rig.ingest(traces, folder.resolve("lake"), i == 0 ? new String[0] : onSpark()));
            engines.get(i).run(command, rig.scratch);
        }
        Folders.delete(folder);
        return engines.stream()
                .map(engine -> new Row(
                        "Peak resident memory of an ingest beside a synthetic catalogue of a million files, "
                                + engine.name(),
                        engine.peakMegabytes() + " MB",
                        text(
                                "heap of %s; %.0f CPU-s",
                                PLANNING_HEAPS.get(engines.indexOf(engine)), engine.medianCpu())))
                .toList();
    }

    private String[] onSpark() {
        return new String[] {"--engine", "spark", "--master", "local[" + rig.threads + "]"};
    }
}
