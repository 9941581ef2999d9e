package dev.jitlake.ingest.bdn;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jitlake.ingest.Fixtures;
import dev.jitlake.ingest.reader.Probe;
import dev.jitlake.ingest.reader.Setting;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.schemas.BenchmarkRow;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The exports of the synthetic run in {@code fixtures/benchmarkdotnet}. */
enum Carts {
    FULL_JSON("results/Shop.Carts-report-full-compressed.json"),
    LOG("Shop.Carts-20240101-120000.log"),
    MEASUREMENTS("results/Shop.Carts-measurements.csv"),
    BRIEF_JSON("results/Shop.Carts-report-brief-compressed.json"),
    MARKDOWN("results/Shop.Carts-report-github.md"),
    CSV("results/Shop.Carts-report.csv");

    final Path path;

    Carts(String name) {
        path = Fixtures.HOME.resolve("fixtures/benchmarkdotnet/synthetic").resolve(name);
    }

    String text() {
        try {
            return Files.readString(path);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Path write(Path file, String text) {
        return Fixtures.write(file, text.getBytes(UTF_8));
    }

    static Source sourceOf(byte[] bytes) {
        return new Source("/export", null, bytes.length, 0, Setting.NONE, () -> new ByteArrayInputStream(bytes));
    }

    static List<BenchmarkRow> read(String text) throws IOException {
        return read(text.getBytes(UTF_8));
    }

    /** The cases of one export, without a lake; none if it is not recognised. */
    static List<BenchmarkRow> read(byte[] bytes) throws IOException {
        Source source = sourceOf(bytes);
        Bdn family = new Bdn();
        List<BenchmarkRow> cases = new ArrayList<>();
        for (Probe probe : family.probe(source, Arrays.copyOf(bytes, Math.min(bytes.length, 8192)))) {
            family.assemble(List.of(new Trace(source, probe)))
                    .get(0)
                    .read(
                            row -> {
                                if (row instanceof BenchmarkRow benchmark) {
                                    cases.add(benchmark);
                                }
                            },
                            Map.of());
        }
        return cases;
    }
}
