package dev.jitlake.jobs.trend;

import static dev.jitlake.jobs.SyntheticLake.cells;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jitlake.jobs.SyntheticLake;
import dev.jitlake.jobs.benchmark.SyntheticResults;
import dev.jitlake.jobs.compare.LabelValues;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.InlineRow;
import dev.jitlake.schemas.Outcome;
import dev.jitlake.schemas.Regime;
import dev.jitlake.schemas.RunRow;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Series, steps and the words for the last two nights, over one synthetic lake with a target for each rule. */
@Tag("slow")
class TrendIT {
    private static SyntheticLake lake;
    private static Analysis analysis;
    private static Result trend;
    private static int runs;

    private static RunRow run(String target, int build, int codeBytes) {
        RunRow run = lake.run("run" + ++runs);
        run.labels.putAll(Map.of("target", target, "build", "build-" + build));
        lake.compile("steady").codeBytes = 1000;
        lake.compile("grows").codeBytes = codeBytes;
        InlineRow call = lake.decide(codeBytes > 1000 ? Outcome.INLINED : Outcome.REFUSED, "callee", 40, "why");
        call.callOffset = 7;
        call.siteId = 1;
        call.siteExact = true;
        return run;
    }

    @BeforeAll
    static void build(@TempDir Path folder) {
        lake = new SyntheticLake(folder);
        SyntheticResults results = new SyntheticResults(lake);
        for (int build = 7; build <= 13; build++) {
            boolean isLate = build >= 11;
            run("jdk", build, isLate ? 1500 : 1000).runtimeVersion = isLate ? "25.0.3" : "17.0.9";
            run("flags", build, 4000).flags.put("MaxInlineSize", isLate ? "80" : "70");
            if (build != 10) {
                run("flags", build, 1000);
            }
            run("cut", build, build == 10 ? 100 : 1000).complete = build != 10;
            run("repeats", build, 1000);
            run("repeats", build, 1000);
            run("repeats", build, 9000);
            run("repeats", build, 10).complete = false;
            run("clock", build, 1000).instrumentation = isLate ? "log+jfr" : "jfr";
            lake.compile("timed").jitTimeNs = isLate ? 2_000_000_000L : 1_000_000_000L;
            for (String shard : List.of("a", "b")) {
                lake.run("run" + ++runs).labels.putAll(Map.of("target", "shards", "build", "build-" + build));
                CompilationRow forced = lake.compile(shard);
                forced.regime = Regime.FORCED;
                forced.codeBytes = 300;
            }
            results.begin("run" + ++runs, Map.of("target", "scores", "build", "build-" + build));
            results.forks("bench", isLate ? 149 : 99, isLate ? 151 : 101);
        }
        run("old", 1, 1000).labels.putAll(Map.of("commit", "f00baa1", "tag", "latest"));
        analysis = lake.open();
        trend = analysis.run(Trend.JOB, Map.of("label", "build"));
    }

    @AfterAll
    static void close() {
        analysis.close();
    }

    private static List<String> of(String target, String... columns) {
        List<Result.Line> rows =
                trend.lines().stream().filter(row -> row.is("target", target)).toList();
        return cells(new Result(trend.columns(), rows, List.of()), columns);
    }

    @Test
    void onlyThePlantedStepsAreFlagged() {
        assertThat(cells(trend, "step", "build", "target"))
                .filteredOn(row -> !row.startsWith("null"))
                .containsExactly("code_bytes|build-11|jdk", "score|build-11|scores");
    }

    @Test
    void anotherJdkContinuesTheSeriesAndTheStepSaysWhatMoved() {
        assertThat(of("jdk", "build"))
                .containsExactly("build-7", "build-8", "build-9", "build-10", "build-11", "build-12", "build-13");
        assertThat(of("jdk", "code_bytes", "code_ratio", "changed", "moved_methods", "moved_sites")
                        .get(4))
                .isEqualTo(
                        "2500|1.25|release: 17 → 25, runtime_version: 17.0.9 → 25.0.3|grows +500 B|callee in grows@7: refused → inlined");
    }

    @Test
    void whatDiffersWithinANightStaysApartThoughAFlagChangesAndANightIsMissing() {
        assertThat(Set.copyOf(of("flags", "series", "code_bytes"))).hasSize(2);
        assertThat(Set.copyOf(of("flags", "configuration", "code_bytes")))
                .containsExactlyInAnyOrder(
                        "MaxInlineSize=default|2000", "MaxInlineSize=70|5000", "MaxInlineSize=80|5000");
    }

    @Test
    void aPartialNightIsShownAndPassedOver() {
        assertThat(of("cut", "code_bytes", "code_ratio", "gap").subList(3, 5))
                .containsExactly("1100|null|incomplete", "2000|1.0|null");
    }

    @Test
    void wholeRepeatsGiveTheirMedianShardsTheirSumAndForksTheirMean() {
        assertThat(of("repeats", "code_bytes", "runs", "gap")).hasSize(7).containsOnly("2000|3|null");
        assertThat(of("shards", "code_bytes", "n")).hasSize(7).containsOnly("600|2");
        assertThat(of("scores", "score", "unit", "n"))
                .startsWith("100.0|ns/op|2")
                .endsWith("150.0|ns/op|2");
    }

    @Test
    void timesOfAnotherRecordingHaveAHistoryOfTheirOwn() {
        assertThat(of("clock", "time_ratio").subList(3, 6)).containsExactly("1.0", "null", "1.0");
    }

    @Test
    void latestAndPreviousCountAmongTheSidesOtherSelectors() {
        Map<String, String> sides = Map.of("base", "build=previous", "head", "target=old,build=latest,tag=latest");
        assertThat(LabelValues.resolved(sides, analysis))
                .isEqualTo(Map.of("base", "build=build-12", "head", "target=old,build=build-1,tag=latest"));
        assertThatThrownBy(() -> LabelValues.resolved(Map.of("base", "commit=previous"), analysis))
                .hasMessage("there is no commit=previous yet: the runs have only commit=f00baa1");
    }
}
