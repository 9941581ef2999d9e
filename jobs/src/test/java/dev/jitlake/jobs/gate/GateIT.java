package dev.jitlake.jobs.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jitlake.jobs.Jobs;
import dev.jitlake.jobs.SyntheticLake;
import dev.jitlake.jobs.diff.Diff;
import dev.jitlake.jobs.diff.Opening;
import dev.jitlake.jobs.output.Format;
import dev.jitlake.jobs.output.Layout;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.RunRow;
import dev.jitlake.schemas.UsageException;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Limits on growth, and the opening of a diff, over synthetic lakes. */
@Tag("slow")
class GateIT {
    private static final Map<String, String> SIDES = Map.of("base", "build=previous", "head", "build=latest");

    private SyntheticLake lake;
    private int runs;

    @BeforeEach
    void begin(@TempDir Path folder) {
        lake = new SyntheticLake(folder);
    }

    private RunRow run(String target, int build, int... codeBytes) {
        RunRow run = lake.run("run" + ++runs);
        run.labels.putAll(Map.of("target", target, "build", Integer.toString(build)));
        for (int i = 0; i < codeBytes.length; i++) {
            lake.compile("<m>" + i).codeBytes = codeBytes[i];
        }
        return run;
    }

    private static List<String> failures(Analysis analysis, String limit) {
        return new Gate(false, List.of(limit)).judge(analysis, SIDES).failures();
    }

    @Test
    void growthFailsOnlyAboveTheLimitAndNoOtherProgramMakesUpForIt() {
        run("grows", 9, 1000, 1000);
        run("grows", 10, 1000, 1140);
        run("shrinks", 9, 9000);
        run("shrinks", 10, 1000);
        try (Analysis analysis = lake.open()) {
            assertThat(failures(analysis, "code_bytes=7")).isEmpty();
            assertThat(failures(analysis, "code_bytes=6.9%"))
                    .hasSize(2)
                    .allMatch(text -> text.startsWith("grows ") && text.contains("(+7.0%)"));
        }
    }

    @Test
    void bothTotalsAreJudgedUnlessTheLimitIsOnAllMethods() {
        run("new methods", 9, 1000);
        run("new methods", 10, 1000, 500);
        run("inlines more", 9, 1000, 500);
        run("inlines more", 10, 1500);
        try (Analysis analysis = lake.open()) {
            assertThat(failures(analysis, "code_bytes=10")).hasSize(2);
            assertThat(failures(analysis, "all_code_bytes=10"))
                    .singleElement()
                    .asString()
                    .startsWith("new methods");
        }
    }

    @Test
    void aGateThatCannotCompareFails() {
        run("lost", 9, 1000);
        run("cut", 9, 1000);
        run("cut", 10, 1000).complete = false;
        try (Analysis analysis = lake.open()) {
            assertThat(String.join("\n", failures(analysis, "jit_time_ns=50")))
                    .contains(
                            "lost hotspot natural: it is on the base only",
                            "'head' is partial",
                            "jit_time_ns cannot be compared");
        }
    }

    @Test
    void aTierThatOneSideLacksCountsInTheProgramsTotal() {
        for (int build : List.of(9, 10)) {
            run("app", build);
            lake.compile("m").jitTimeNs = 1000L;
        }
        CompilationRow extra = lake.compile("m");
        extra.tier = 2;
        extra.jitTimeNs = 50L;
        try (Analysis analysis = lake.open()) {
            assertThat(failures(analysis, "jit_time_ns=5")).isEmpty();
            assertThat(failures(analysis, "jit_time_ns=4")).hasSize(1);
        }
    }

    @Test
    void aTierChoosesTheRowsOfTheDiffsAndWhatTheGatesJudge() {
        for (int build : List.of(9, 10)) {
            run("app", build);
            CompilationRow steady = lake.compile("m");
            steady.tier = 2;
            steady.codeBytes = 100;
            CompilationRow growing = lake.compile("m");
            growing.tier = 3;
            growing.codeBytes = 100 * build;
        }
        try (Analysis analysis = lake.open()) {
            Function<Integer, Map<String, String>> at =
                    tier -> Map.of("base", "build=9", "head", "build=10", "tier", tier.toString());
            Gate growth = new Gate(false, List.of("code_bytes=1"));

            assertThat(growth.judge(analysis, at.apply(2)).holds()).isTrue();
            assertThat(growth.judge(analysis, at.apply(3)).holds()).isFalse();
            assertThat(new Gate(true, List.of()).judge(analysis, at.apply(7)).failures())
                    .containsExactly("Nothing was compared.");
            assertThat(analysis.run(Jobs.find("diff"), at.apply(3)).lines())
                    .extracting(row -> row.integer("head_code_bytes"))
                    .containsExactly(1000L);
            assertThat(analysis.run(Jobs.find("diff-methods"), at.apply(3)).lines())
                    .hasSize(1);
            assertThat(analysis.run(Jobs.find("diff-methods"), at.apply(2)).lines())
                    .isEmpty();
        }
    }

    @Test
    void aLimitThatCannotBeReadIsWrongUsage() {
        for (String limit : List.of("code_bytes", "code_bytes=-1", "code_bytes=NaN", "speed=5")) {
            assertThatThrownBy(() -> new Gate(false, List.of(limit))).isInstanceOf(UsageException.class);
        }
    }

    @Test
    void theOpeningCountsAndRanksAndFitsAComment() throws IOException {
        for (int target = 0; target < 100; target++) {
            run("t" + target, 9, 100, 100, 100, 100, 100, 100, 100, 100, 100);
            run("t" + target, 10, 101, 102, 103, 104, 105, 106 + target, 100, 90, 100, 7);
        }
        Map<String, String> parameters = new HashMap<>(SIDES);
        parameters.put("by", "target");
        StringWriter text = new StringWriter();
        try (Analysis analysis = lake.open()) {
            Diff diff = Diff.of(analysis, parameters);
            new Opening(diff, diff.totals(), Format.MARKDOWN).write(List.of("gate failed: why"), text, Layout.PLAIN);
        }
        assertThat(text.toString())
                .hasSizeLessThan(65_536)
                .startsWith("## From build=9 to build=10")
                .containsSubsequence(
                        "> gate failed: why",
                        "### target=t99 ",
                        "(+12.2%) over 9 methods; over all methods",
                        "1 improved and 6 regressed",
                        "0 on the base only, 1 on the head only",
                        "Top regressions",
                        "105",
                        "\\<m\\>5",
                        "\\<m\\>4",
                        "Top improvements",
                        "\\<m\\>7",
                        "that moved less");
    }
}
