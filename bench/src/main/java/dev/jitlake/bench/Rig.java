package dev.jitlake.bench;

import dev.jitlake.bench.Corpus.Traces;
import dev.jitlake.capture.files.Folders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The commands that are timed, and the lakes that they leave. */
final class Rig {
    final Path scratch;
    final int rounds;
    final int threads;
    private final Path launcher;
    private final Map<Traces, Path> lakes = new HashMap<>();

    Rig(Path launcher, Path scratch, int rounds, int threads) {
        this.launcher = launcher;
        this.scratch = scratch;
        this.rounds = rounds;
        this.threads = threads;
    }

    Path lakeOf(Traces traces) throws IOException, InterruptedException {
        Path lake = lakes.get(traces);
        return lake != null ? lake : ingestAnew(traces, new Timings("set-up: ingest"));
    }

    Path ingestAnew(Traces traces, Timings timings, String... options) throws IOException, InterruptedException {
        Path lake = scratch.resolve("lake-" + traces.folder().getFileName());
        Folders.delete(lake);
        timings.run(ingest(traces, lake, options), scratch);
        lakes.put(traces, lake);
        return lake;
    }

    /** The launcher builds the Spark engine on first use, which must not be timed. */
    void buildForSpark() throws IOException, InterruptedException {
        new Timings("set-up: Spark").run(jitlake("ingest", "--engine=spark", "--help"), scratch);
    }

    /** The same on one thread. */
    Rig alone() {
        return new Rig(launcher, scratch, rounds, 1);
    }

    /** With --strict, a file that is not read to its end fails the benchmark instead of speeding it up. */
    List<String> ingest(Traces traces, Path lake, String... options) {
        List<String> command =
                jitlake("ingest", traces.folder().toString(), "--lake=" + lake, "--threads=" + threads, "--strict");
        command.addAll(List.of(options));
        return command;
    }

    List<String> jitlake(String... arguments) {
        List<String> command = new ArrayList<>(List.of(launcher.toString()));
        command.addAll(List.of(arguments));
        return command;
    }

    /** The rows of a query whose values have no comma. */
    List<List<String>> rows(Path lake, String sql) throws IOException, InterruptedException {
        return new Timings("set-up: query")
                .run(jitlake("sql", sql, "--format=csv", "--lake=" + lake), scratch)
                .lines()
                .skip(1)
                .map(line -> List.of(line.split(",")))
                .toList();
    }
}
