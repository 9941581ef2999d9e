package dev.jitlake.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.jitlake.ingest.Ingest;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.lake.Lake;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Lakes that hold nothing but benchmark results. */
class BenchmarksJobIT {
    private static Analysis open(Path folder, String fixture) {
        Lake lake = Lake.at(folder);
        new Ingest(lake, IngestOptions.defaults())
                .run(List.of(Path.of(System.getProperty("jitlake.home"), "fixtures", fixture)));
        return Analysis.open(lake, Selection.ALL);
    }

    /** The figures are JMH's own, but for the deviation, which is Python's. */
    @Test
    void aJmhCaseHasItsScoreAndItsProfilersFigures(@TempDir Path folder) {
        try (Analysis analysis = open(folder, "jmh/jmh-1.37-gc-comp.json")) {
            Result result = analysis.run(Jobs.find("benchmarks"), Map.of());
            assertThat(SyntheticLake.cells(
                            result, "benchmark", "job", "mode", "unit", "higher_is_better", "n", "threads", "warnings"))
                    .containsExactly(
                            "sample.Lookup.hashMapGet|null|avgt|ns/op|false|6|1|null",
                            "sample.Lookup.join|null|avgt|ns/op|false|6|1|null");
            Line join = result.lines().get(1);
            assertThat(join.get("params")).isEqualTo(Map.of("size", "16"));
            Map.of(
                            "mean",
                            130.1667,
                            "error",
                            101.9877,
                            "stddev",
                            36.3698,
                            "median",
                            141.6997,
                            "allocated_bytes_per_op",
                            152.0051,
                            "jit_time_ns",
                            443e6,
                            "measured_jit_time_ns",
                            5e6)
                    .forEach((column, value) ->
                            assertThat(join.number(column)).as(column).isCloseTo(value, within(0.00005)));
        }
    }

    @Test
    void sixExportsGiveEachCaseOneRowWithItsWarnings(@TempDir Path folder) {
        try (Analysis analysis = open(folder, "benchmarkdotnet")) {
            List<Line> lines = analysis.run(Jobs.find("benchmarks"), Map.of()).lines();
            assertThat(lines).extracting(line -> line.get("case_id")).hasToString("[3, 4, 5, 2, 1]");
            assertThat(lines.get(4).number("mean")).isCloseTo(193.7103e6, within(50.0));
            assertThat(lines.get(4).number("error")).isCloseTo(1.8455e6, within(50.0));
            assertThat(analysis.run(Jobs.find("benchmarks"), Map.of("match", "Check"))
                            .lines())
                    .singleElement()
                    .satisfies(line ->
                            assertThat(line.get("warnings")).asString().startsWith("several modes (MValue 2.83)"));
            assertThat(analysis.run(Jobs.find("overview"), Map.of()).sentences())
                    .singleElement()
                    .asString()
                    .contains("the job `benchmarks`");
        }
    }
}
