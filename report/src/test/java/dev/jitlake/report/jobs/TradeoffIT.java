package dev.jitlake.report.jobs;

import static dev.jitlake.jobs.SyntheticLake.cells;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.jobs.Jobs;
import dev.jitlake.jobs.SyntheticLake;
import dev.jitlake.jobs.benchmark.SyntheticResults;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.report.OneSection;
import dev.jitlake.schemas.BenchmarkRow;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.RunRow;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Synthetic launches, in which a fork's JIT time is 1,000 ns for each byte of code unless a test says otherwise. */
class TradeoffIT {
    private static final String BENCHMARK = "app.Bench.run";
    private static final String STUB = "app.jmh_generated.Bench_run_jmhTest::run_avgt_jmhStub";

    private final List<RunRow> forks = new ArrayList<>();
    private SyntheticLake lake;
    private SyntheticResults results;
    private Map<String, String> labels;
    private int runs;

    @BeforeEach
    void begin(@TempDir Path folder) {
        lake = new SyntheticLake(folder);
        results = new SyntheticResults(lake);
    }

    /** A captured launch with its launcher, whose forks follow. */
    private BenchmarkRow launch(Map<String, String> given, double... scores) {
        labels = new HashMap<>(given);
        labels.put("jmh_launch", "launch" + runs);
        process(9_000_000, "app.Other::main").labels.put("jmh_role", "launcher");
        results.begin("results" + runs, labels);
        return results.forks(BENCHMARK, scores);
    }

    private void forks(int... codeBytes) {
        for (int bytes : codeBytes) {
            RunRow fork = process(bytes, STUB);
            fork.labels.putAll(Map.of("jmh_role", "fork", "jmh_benchmark", BENCHMARK, "jmh_mode", "avgt"));
            forks.add(fork);
        }
    }

    private RunRow process(int codeBytes, String method) {
        RunRow run = lake.run("process" + runs++);
        run.labels.putAll(labels);
        compile(method, codeBytes, codeBytes * 1000L);
        return run;
    }

    private CompilationRow compile(String method, int codeBytes, long timeNs) {
        CompilationRow row = lake.compile(method);
        row.codeBytes = codeBytes;
        row.jitTimeNs = timeNs;
        return row;
    }

    private static Result tradeoff(Analysis analysis, String... parameter) {
        return analysis.run(
                Jobs.find("tradeoff"), parameter.length == 0 ? Map.of() : Map.of(parameter[0], parameter[1]));
    }

    @Test
    void theFrontIsOverMediansInThreeRespectsAndIsDrawn() {
        launch(Map.of("v", "fast", "repeat", "1"), 10, 11);
        forks(300, 310);
        launch(Map.of("v", "fast", "repeat", "2"), 90);
        forks(5000);
        launch(Map.of("v", "<small>"), 30);
        forks(100);
        launch(Map.of("v", "bad"), 40);
        forks(200);
        launch(Map.of("v", "quick to compile"), 50);
        forks(0);
        compile("app.Bench::run", 400, 7);

        try (Analysis analysis = lake.open()) {
            assertThat(cells(
                            tradeoff(analysis),
                            "configuration",
                            "score",
                            "forks",
                            "code_bytes",
                            "jit_time_ns",
                            "pareto",
                            "dominated_by"))
                    .containsExactly(
                            "v=fast|11.0|3|310|310000|true|null",
                            "v=<small>|30.0|1|100|100000|true|null",
                            "v=bad|40.0|1|200|200000|false|v=<small>",
                            "v=quick to compile|50.0|1|400|7|true|null");
            Document page = OneSection.TRADEOFF.of(analysis);
            assertThat(page.select(".headline h2").text()).isEqualTo("v=fast is the fastest of 4 configurations");
            assertThat(page.select("#tradeoff").text())
                    .contains("v=fast: 11 ns per operation, code size 310 B", "may be noise", "3 of 4 configurations");
            assertThat(page.select("#tradeoff .plot"))
                    .extracting(plot -> plot.select("rect.predicted").size() + " on the front, "
                            + plot.select("line.limit").size() + " dashed")
                    .containsExactly("3 on the front, 1 dashed", "3 on the front, 2 dashed");
            assertThat(page.select("#tradeoff .plot text").eachText()).contains("<small>");
        }
    }

    @Test
    void aHigherThroughputWinsInAnyUnit() {
        SyntheticResults.asThroughput(launch(Map.of("v", "a"), 2), "ops/ms");
        forks(100);
        SyntheticResults.asThroughput(launch(Map.of("v", "b"), 1000), "ops/s");
        forks(100);

        try (Analysis analysis = lake.open()) {
            assertThat(cells(tradeoff(analysis), "configuration", "score", "unit", "pareto"))
                    .containsExactly("v=a|2.0|ops/ms|true", "v=b|1.0|ops/ms|false");
        }
    }

    @Test
    void tiersTimeSourcesRecordingsAndFlagsAreNeverPooled() {
        launch(Map.of("os", "linux"), 10);
        forks(100);
        compile("java.lang.Object::<init>", 20, 5_000_000).timeSource = "log";
        CompilationRow c1 = compile("app.Bench::run", 7, 70);
        c1.compiler = "c1";
        c1.tier = 3;
        launch(Map.of("os", "linux"), 20);
        forks(200);
        launch(Map.of("os", "linux"), 30);
        forks(300);
        forks.get(0).flags.put("MaxInlineSize", "70");
        forks.get(2).instrumentation = "jfr";

        try (Analysis analysis = lake.open()) {
            assertThat(cells(
                            tradeoff(analysis, "tier", "all"),
                            "instrumentation",
                            "tier",
                            "configuration",
                            "code_bytes",
                            "jit_time_ns",
                            "pareto"))
                    .containsExactly(
                            "jfr|4|os=linux|300|300000|true",
                            "log+jfr|3|MaxInlineSize=70, os=linux|7|70|true",
                            "log+jfr|3|MaxInlineSize=35, os=linux|null|null|null",
                            "log+jfr|4|MaxInlineSize=70, os=linux|120|100000|true",
                            "log+jfr|4|MaxInlineSize=35, os=linux|200|200000|false");
            assertThat(cells(tradeoff(analysis, "prefix", "app."), "code_bytes"))
                    .containsExactly("300", "100", "200");
        }
    }

    @Test
    void byMakesAFrontForEachValueAndACutTraceIsLeftOut() {
        launch(Map.of("os", "linux", "v", "a"), 10, 10);
        forks(100, 1);
        forks.get(1).complete = false;
        launch(Map.of("os", "mac", "v", "a"), 20);
        forks(200);

        try (Analysis analysis = lake.open()) {
            Result apart = tradeoff(analysis, "by", "os");
            assertThat(cells(apart, "held", "forks", "traced_forks", "code_bytes", "pareto"))
                    .containsExactly("os=linux|2|1|100|true", "os=mac|1|1|200|true");
            assertThat(apart.sentences()).singleElement().asString().startsWith("Left out the traces of 1 fork");
            Result pooled = tradeoff(analysis, "label", "v");
            assertThat(cells(pooled, "configuration", "code_bytes")).containsExactly("v=a|150");
            assertThat(pooled.sentences()).anyMatch(note -> note.contains("differ in os count as repeats"));
        }
    }

    @Test
    void withoutACaptureAForkIsKnownByItsLoopUnlessThatLeavesDoubt() {
        for (String value : List.of("sure", "two cases", "warmed up")) {
            labels = Map.of("v", value);
            results.begin(value, labels);
            results.forks(BENCHMARK, 10);
            if (value.equals("two cases")) {
                results.forks(BENCHMARK, 20);
            }
            process(9_000_000, "org.openjdk.jmh.Main::main");
            process(100, STUB);
        }
        process(100, STUB);

        try (Analysis analysis = lake.open()) {
            Result result = tradeoff(analysis);
            assertThat(cells(result, "configuration", "traced_forks", "code_bytes"))
                    .containsExactly("v=sure|1|100");
            assertThat(result.sentences())
                    .anyMatch(note -> note.startsWith("Left out 3 traced VMs whose case is uncertain"));
        }
    }
}
