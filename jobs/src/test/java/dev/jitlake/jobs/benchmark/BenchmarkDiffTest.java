package dev.jitlake.jobs.benchmark;

import static dev.jitlake.jobs.SyntheticLake.cells;
import static dev.jitlake.jobs.benchmark.SyntheticResults.asThroughput;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.jitlake.jobs.Jobs;
import dev.jitlake.jobs.SyntheticLake;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.schemas.BenchmarkRow;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Synthetic results. The intervals are those of SciPy's {@code ttest_ind} on each side's values over their mean. */
class BenchmarkDiffTest {
    private static Analysis analysis;
    private static Result result;

    @BeforeAll
    static void compare(@TempDir Path folder) {
        SyntheticLake lake = new SyntheticLake(folder);
        SyntheticResults results = new SyntheticResults(lake);
        results.begin("old", Map.of("build", "old"));
        results.forks("slower", 100, 102, 98).allocatedBytesPerOp = 0.0;
        results.forks("noisy", 100, 102, 98).allocatedBytesPerOp = 0.002;
        asThroughput(results.forks("throughput", 100, 102, 98), "ops/ms");
        results.oneFork("one process", 100, 102, 98).job = "net8";
        results.summary("table", 100.0).error = 3.0;
        results.summary("bare", 100.0);
        results.summary("failed", 100.0);
        results.summary("gone", 100.0);
        results.oneFork("empty", 0, 0, 0);
        results.forks("jobs", 100, 102, 98).job = "a";
        results.forks("jobs", 200, 202, 198).job = "b";
        List.of("z.A.once", "z.A.twice", "z.B.twice").forEach(name -> results.summary(name, 1.0));
        results.begin("new", Map.of("build", "new"));
        List.of("once", "twice").forEach(name -> results.summary(name, 1.0));
        results.forks("slower", 110, 115).allocatedBytesPerOp = 24.0;
        results.forks("noisy", 101, 105, 97).allocatedBytesPerOp = 0.03;
        asThroughput(results.forks("throughput", 110_000, 115_000, 108_000, 111_000), "ops/s");
        results.oneFork("one process", 110, 115, 108, 111).job = "net9";
        results.summary("table", 110.0).error = 4.0;
        results.summary("bare", 500.0);
        results.summary("failed", null);
        results.oneFork("empty", 5, 5.1, 4.9);
        results.forks("jobs", 100, 102, 98).job = "b";
        results.begin("new again", Map.of("build", "new"));
        results.forks("slower", 108, 111);
        addWhatMustNotBePooled(results);
        analysis = lake.open();
        result = diff("0.95");
    }

    private static void addWhatMustNotBePooled(SyntheticResults results) {
        for (String side : List.of("a", "b")) {
            double shift = side.equals("a") ? 0 : 10;
            for (String machine : List.of("x", "y")) {
                results.begin(side + machine, Map.of("side", side, "machine", machine));
                results.summary("rounded", 12.5 + shift / 100).error = 0.3;
                BenchmarkRow copied = results.oneFork("copied", 90 + shift, 100 + shift, 110 + shift);
                copied.isRecomputed = true;
                copied.n = 3;
                copied.stddev = 10.0;
                int threads = machine.equals("x") ? 1 : 4;
                results.forks("threads", 100 * threads + shift, 101 * threads + shift, 99 * threads + shift).threads =
                        threads;
            }
            results.oneFork("alike", 100 + shift, 101 + shift, 99 + shift);
            results.oneFork("alike", 900, 901, 899);
        }
    }

    @Test
    void onlyRepeatsOfOneCaseCountAsItsProcesses() {
        Result table = analysis.run(Jobs.find("benchmark-diff"), Map.of("base", "side=a", "head", "side=b"));
        assertThat(cells(table, "benchmark", "job", "base_mean", "verdict", "basis", "base_n"))
                .containsExactly(
                        "alike|null|100.0|slower|iterations|3",
                        "alike|null|900.0|within noise|iterations|3",
                        "copied|null|100.0|within noise|iterations|3",
                        "rounded|null|12.5|within noise|forks|2",
                        "threads|null|100.0|slower|forks|3",
                        "threads|threads=4|400.0|slower|forks|3");
        assertThat(table.lines().get(1).text("warnings")).startsWith("number 2 of the cases that look alike");
        assertThat(table.sentences())
                .anyMatch(note -> note.endsWith("counts once."))
                .anyMatch(note -> note.contains("differ in machine and count as repeats"));
    }

    @AfterAll
    static void close() {
        analysis.close();
    }

    private static Result diff(String confidence) {
        return analysis.run(
                Jobs.find("benchmark-diff"),
                Map.of("base", "build=old", "head", "build=new", "confidence", confidence));
    }

    private static void assertRatio(Result table, String benchmark, double low, double high) {
        Line line = table.lines().stream()
                .filter(one -> one.is("benchmark", benchmark))
                .findFirst()
                .orElseThrow();
        assertThat(line.number("ratio_low")).isCloseTo(low, within(1e-6));
        assertThat(line.number("ratio_high")).isCloseTo(high, within(1e-6));
    }

    @Test
    void eachVerdictNamesItsBasis() {
        assertThat(cells(result, "benchmark", "job", "verdict", "basis", "head_n", "allocation_verdict"))
                .containsExactly(
                        "bare|null|no interval|null|null|null",
                        "empty|null|slower|iterations|3|null",
                        "failed|null|no result|null|null|null",
                        "gone|null|base only|null|null|null",
                        "jobs|a|base only|null|null|null",
                        "jobs|b|faster|forks|3|null",
                        "noisy|null|within noise|forks|3|within noise",
                        "one process|net8 → net9|slower|iterations|4|null",
                        "slower|null|slower|forks|4|more (no interval)",
                        "table|null|slower|error|null|null",
                        "throughput|null|faster|forks|4|null",
                        "twice|null|head only|null|null|null",
                        "z.A.once|null|no interval|null|null|null",
                        "z.A.twice|null|base only|null|null|null",
                        "z.B.twice|null|base only|null|null|null");
        assertThat(result.sentences()).singleElement().asString().startsWith("In 3 cases a side has one process");
    }

    @Test
    void theIntervalsAreWelchs() {
        assertRatio(result, "slower", 1.0608860, 1.1613877);
        assertRatio(result, "throughput", 1.0608860, 1.1613877);
        assertRatio(result, "one process", 1.0608860, 1.1613877);
        assertRatio(result, "noisy", 0.9303153, 1.0965100);
        assertRatio(result, "table", 1.0695424, 1.1313249);
        assertRatio(diff("0.999"), "slower", 0.9832918, 1.2530360);
    }

    @Test
    void matchTakesSomeBenchmarks() {
        Map<String, String> parameters = Map.of("base", "build=old", "head", "build=new", "match", "ois");
        assertThat(cells(analysis.run(Jobs.find("benchmark-diff"), parameters), "benchmark"))
                .containsExactly("noisy");
    }

    @Test
    void aPercentageIsNoConfidence() {
        assertThatThrownBy(() -> diff("95")).hasMessageContaining("confidence must lie between");
    }
}
