package dev.jitlake.jobs.benchmark;

import static dev.jitlake.jobs.SyntheticLake.cells;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.jitlake.ingest.Ingest;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.jobs.Jobs;
import dev.jitlake.jobs.compare.SweepBaseline;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.lake.Lake;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A captured JMH sweep. The expected figures come from regular expressions over its logs, and from SciPy. */
class RealSweepIT {
    private static Analysis analysis;

    @BeforeAll
    static void ingest(@TempDir Path folder) {
        Lake lake = Lake.at(folder);
        new Ingest(lake, IngestOptions.defaults())
                .run(List.of(Path.of(System.getProperty("jitlake.home"), "fixtures/jmh/sweep.tar.zst")));
        analysis = Analysis.open(lake, Selection.ALL);
    }

    @AfterAll
    static void close() {
        analysis.close();
    }

    @Test
    void eachCaseGetsTheMediansOfItsOwnForks() {
        Result result = analysis.run(Jobs.find("tradeoff"), Map.of());

        assertThat(cells(result, "params", "configuration", "traced_forks", "code_bytes", "jit_time_ns", "pareto"))
                .containsExactly(
                        "count=16|FreqInlineSize=100|2|21472|607500000|true",
                        "count=16|FreqInlineSize=20|2|15400|291500000|true",
                        "count=256|FreqInlineSize=100|2|22108|592000000|true",
                        "count=256|FreqInlineSize=20|2|13252|188500000|true");
        assertThat(result.lines().get(1).number("score")).isCloseTo(2157.013029753833, withinPercentage(1e-9));
    }

    @Test
    void twoForksShowALargeChangeOnlyIfTheyAgree() {
        Result result = analysis.run(
                Jobs.find("benchmark-diff"), Map.of("base", "FreqInlineSize=20", "head", "FreqInlineSize=100"));

        assertThat(cells(result, "params", "verdict", "basis", "base_n", "allocation_verdict"))
                .containsExactly("count=16|faster|forks|2|less", "count=256|within noise|forks|2|less");
        Line first = result.lines().get(0);
        assertThat(first.number("ratio_low")).isCloseTo(0.00846455231750935, withinPercentage(1e-4));
        assertThat(first.number("ratio_high")).isCloseTo(0.4180106523159381, withinPercentage(1e-4));
        assertThat(first.number("allocation_low")).isCloseTo(-768.3395954279285, withinPercentage(1e-6));
        assertThat(first.number("allocation_high")).isCloseTo(-767.8105321148826, withinPercentage(1e-6));
    }

    @Test
    void theResultSetsDoNotDisturbTheSweepOfTheTraces() {
        assertThat(SweepBaseline.of(analysis).kept()).containsExactly("FreqInlineSize=20");
        assertThat(analysis.narrowed(List.of("FreqInlineSize=20"))
                        .run(Jobs.find("methods-jitted"), Map.of())
                        .sentences())
                .noneMatch(note -> note.contains("differ"));
    }
}
