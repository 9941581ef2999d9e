package dev.jitlake.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.jitlake.ingest.Ingest;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.jobs.Result.Line;
import dev.jitlake.lake.Lake;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A lake that holds nothing but the six exports of one synthetic BenchmarkDotNet run. */
class BenchmarksJobTest {
    @Test
    void eachCaseHasOneRowWithItsWarnings(@TempDir Path folder) {
        Lake lake = Lake.at(folder);
        new Ingest(lake, IngestOptions.defaults())
                .run(List.of(Path.of(System.getProperty("jitlake.home"), "fixtures/benchmarkdotnet")));
        try (Analysis analysis = Analysis.open(lake, Selection.ALL)) {
            List<Line> lines = analysis.run("benchmarks", Map.of()).result().lines();
            assertThat(lines).extracting(line -> line.get("case_id")).hasToString("[3, 4, 5, 2, 1]");
            assertThat(lines.get(4).number("mean")).isCloseTo(193.7103e6, within(50.0));
            assertThat(lines.get(4).number("error")).isCloseTo(1.8455e6, within(50.0));
            assertThat(analysis.run("benchmarks", Map.of("match", "Check"))
                            .result()
                            .lines())
                    .singleElement()
                    .satisfies(line ->
                            assertThat(line.get("warnings")).asString().startsWith("several modes (MValue 2.83)"));
            assertThat(analysis.run("overview", Map.of()).result().notes())
                    .singleElement()
                    .asString()
                    .contains("the job `benchmarks`");
        }
    }
}
