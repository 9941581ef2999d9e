package dev.jitlake.report.jobs;

import static dev.jitlake.jobs.SyntheticLake.cells;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jitlake.jobs.Jobs;
import dev.jitlake.jobs.SyntheticLake;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.report.OneSection;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.Outcome;
import dev.jitlake.schemas.Regime;
import dev.jitlake.schemas.RunRow;
import dev.jitlake.schemas.UsageException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which runs a prediction draws on, and when it refuses, on synthetic rows. */
@Tag("slow")
class WhatIfIT {
    private static final Map<String, String> RAISE =
            Map.of("flag", "C1MaxInlineSize", "value", "70", "unvalidated", "show");

    private SyntheticLake lake;

    @BeforeEach
    void begin(@TempDir Path folder) {
        lake = new SyntheticLake(folder);
    }

    private RunRow run(String id, String target) {
        RunRow run = lake.run(id);
        run.runtimeVersion = "17.0.15";
        run.labels.put("target", target);
        run.flags.put("BackgroundCompilation", "false");
        return run;
    }

    private CompilationRow compile(String method, int bytes, int inlines) {
        CompilationRow row = lake.compile(method);
        row.compiler = "c1";
        row.tier = 1;
        row.regime = Regime.FORCED;
        row.bytecodeBytes = bytes;
        row.inlineCount = inlines;
        row.refusalCount = 0;
        row.intrinsicCount = 0;
        for (int i = 0; i < inlines; i++) {
            lake.decide(Outcome.INLINED, "leaf", 25, "inline");
        }
        return row;
    }

    private void application() {
        run("app", "app");
        compile("caller", 10, 1);
        lake.decide(Outcome.REFUSED, "callee", 50, "callee is too large");
    }

    private Result predict(Map<String, String> parameters) {
        try (Analysis analysis = lake.open("target=app")) {
            return analysis.run(Jobs.find("what-if"), parameters);
        }
    }

    @Test
    void borrowsABodyFromARunOutsideTheSelection() {
        application();
        run("library", "library").flags.put("C1MaxInlineSize", "35");
        compile("callee", 50, 3);

        assertThat(cells(predict(RAISE), "runs", "observed_inlines", "predicted_inlines", "bodies_missing_share"))
                .containsExactly("1|1|5|0.0");
        assertThat(cells(predict(RAISE), "inlines_ratio", "code_ratio", "time_ratio"))
                .containsExactly("5.0|null|null");
        assertThat(cells(
                        predict(Map.of(
                                "flag",
                                "C1MaxInlineSize",
                                "value",
                                "70",
                                "borrow",
                                "selection",
                                "unvalidated",
                                "show")),
                        "predicted_inlines",
                        "bodies_missing_share"))
                .containsExactly("2|1.0");
    }

    @Test
    void saysWhenARowAddsTheLenderToTheTarget() {
        application();
        run("library", "library");
        compile("callee", 50, 3);

        try (Analysis analysis = lake.open()) {
            assertThat(analysis.run(Jobs.find("what-if"), RAISE).sentences())
                    .anyMatch(note -> note.contains("adds up 2 targets") && note.contains("--where target=app"));
        }
        assertThat(predict(RAISE).sentences()).noneMatch(note -> note.contains("adds up"));
    }

    @Test
    void borrowsNothingFromAnotherThresholdBuildOrVersionOfTheClass() {
        application();
        run("threshold", "library").flags.put("C1MaxInlineSize", "70");
        compile("callee", 50, 3);
        run("build", "library").runtimeVersion = "17.0.16";
        compile("callee", 50, 3);
        run("class", "library");
        compile("callee", 51, 3);

        Result result = predict(RAISE);

        assertThat(cells(result, "predicted_inlines", "bodies_missing_share", "validated"))
                .containsExactly("2|1.0|false");
        assertThat(result.sentences()).anyMatch(note -> note.contains("such as java.base"));
    }

    @Test
    void aRunUnderAPolicyIsNotAddedToOneWithout() {
        application();
        run("app under a policy", "app").labels.putAll(Map.of("policy", "eager", "policy_digest", "1234"));
        compile("caller", 10, 3);

        assertThat(cells(predict(RAISE), "configuration", "runs", "observed_inlines"))
                .containsExactlyInAnyOrder("heuristic=default|1|1", "heuristic=eager#1234|1|3");
    }

    @Test
    void buildsThatAreReadTogetherKeepTheirOwnBodies() {
        application();
        run("library", "library");
        compile("callee", 50, 3);
        run("newer app", "app").runtimeVersion = "17.0.16";
        compile("caller", 10, 1);
        lake.decide(Outcome.REFUSED, "callee", 50, "callee is too large");
        run("newer library", "library").runtimeVersion = "17.0.16";
        compile("callee", 50, 7);

        assertThat(cells(predict(RAISE), "runtime_version", "predicted_inlines"))
                .containsExactlyInAnyOrder("17.0.15|5", "17.0.16|9");
    }

    @Test
    void theMatchFallsWhenTheLogContradictsTheRules() {
        application();
        lake.decide(Outcome.REFUSED, "tiny", 4, "callee is too large");
        lake.decide(Outcome.INLINED, "huge", 400, "inline");

        assertThat(cells(predict(RAISE), "replay_match_share")).containsExactly("0.5");
    }

    private void library(int methods) {
        for (int i = 0; i < methods; i++) {
            compile("method" + i, 10, 1);
            compile("other" + i, 10, 0).inlineCount = 1;
            lake.decide(Outcome.INLINED, "small", 10, "inline");
        }
    }

    @Test
    void aFigureComesWithARangeOrNotAtAll() {
        run("app", "app");
        library(500);
        run("small", "small");
        library(5);
        run("other release", "other").runtimeVersion = "22.0.1";
        library(500);
        run("other limit", "other").flags.put("C1MaxInlineLevel", "3");
        library(500);

        try (Analysis analysis = lake.open("target=app")) {
            Line line = analysis.run(Jobs.find("what-if"), lower(20)).lines().get(0);
            assertThat(line.integer("predicted_inlines")).isEqualTo(500);
            assertThat(line.integer("predicted_inlines_low")).isBetween(400L, 499L);
            assertThat(line.integer("predicted_inlines_high")).isBetween(501L, 600L);
            assertWithheld(analysis.run(Jobs.find("what-if"), lower(10)), "value-not-validated");
        }
        try (Analysis analysis = lake.open("target=small")) {
            assertWithheld(analysis.run(Jobs.find("what-if"), lower(20)), "too-few-compilations");
        }
        try (Analysis analysis = lake.open("target=other")) {
            assertWithheld(analysis.run(Jobs.find("what-if"), lower(20)), "not-validated");
        }
    }

    @Test
    void theReportDrawsAPredictionWithItsRange() {
        run("app", "app").labels.put("C1MaxInlineSize", "35");
        library(500);
        RunRow rerun = run("rerun", "app");
        rerun.flags.put("C1MaxInlineSize", "20");
        rerun.labels.put("C1MaxInlineSize", "20");
        for (int i = 0; i < 500; i++) {
            compile("method" + i, 10, 0);
            compile("other" + i, 10, 1);
        }

        try (Analysis analysis = lake.open()) {
            assertThat(OneSection.SWEEP.of(analysis).html())
                    .contains("class=\"range\"", "Predicted: 500 (4", "Dashed: predicted from the runs at 35");
        }
    }

    @Test
    void rowsWithoutTheInputsOfC2GiveNoFigure() {
        run("app", "app");
        CompilationRow row = compile("other", 10, 1);
        row.compiler = "c2";
        row.tier = 4;
        row.regime = Regime.NATURAL;

        Result result = predict(Map.of("flag", "MaxInlineSize", "value", "20"));

        assertWithheld(result, "inputs-missing");
    }

    private static Map<String, String> lower(int value) {
        return Map.of("flag", "C1MaxInlineSize", "value", Integer.toString(value));
    }

    private static void assertWithheld(Result result, String code) {
        assertThat(cells(result, "predicted_inlines", "predicted_inlines_high", "inlines_ratio", "validated"))
                .containsOnly("null|null|null|false");
        assertThat(result.notes())
                .anyMatch(note -> note.code().equals(code) && note.arguments().containsKey("capture"));
    }

    @Test
    void aRerunCountsInTheSweepsOfBothItsCompilers() {
        for (int c1 : List.of(35, 70)) {
            for (int c2 : List.of(35, 50)) {
                RunRow run = run(c1 + " and " + c2, "app");
                run.flags.putAll(Map.of("C1MaxInlineSize", "" + c1, "MaxInlineSize", "" + c2));
                compile("cold", 10, c1 / 35);
                CompilationRow hot = compile("hot", 10, c2 / 10);
                hot.compiler = "c2";
                hot.tier = 4;
            }
        }

        try (Analysis analysis = lake.open()) {
            assertThat(cells(analysis.run(Jobs.find("what-if-check"), Map.of()), "compiler", "value", "real_inlines"))
                    .containsExactlyInAnyOrder("c1|70|2", "c1|70|2", "c2|50|5", "c2|50|5");
        }
    }

    @Test
    void configurationsComeApart() {
        application();
        run("printing", "app").flags.put("PrintCompilation", "true");
        compile("caller", 10, 1);
        run("directed", "app").jitSettings =
                Map.of("release", "17", "BackgroundCompilation", "false", "CompileCommand", "dontinline a.B::c");
        compile("caller", 10, 4);

        assertThat(cells(predict(RAISE), "configuration", "runs", "observed_inlines"))
                .containsExactlyInAnyOrder("CompileCommand=default|2|2", "CompileCommand=dontinline a.B::c|1|4");
    }

    @Test
    void whatTheRecorderCausedIsLeftOut() {
        run("app", "app");
        compile("caller", 10, 1).regime = Regime.NATURAL;
        compile("writeEvent", 10, 7).regime = Regime.RECORDER;

        assertThat(cells(predict(RAISE), "regime", "n", "observed_inlines")).containsExactly("natural|1|1");
    }

    @Test
    void saysWhyARunOrAPriceIsLeftOut() {
        application();
        run("recording", "app").instrumentation = "jfr";
        compile("caller", 10, 1);

        Result result = predict(RAISE);

        assertThat(cells(result, "runs", "predicted_code_bytes")).containsExactly("1|null");
        assertThat(String.join(" ", result.sentences()))
                .contains("1 HotSpot run without a compilation log", "no cost model");
    }

    @Test
    void refusesWhatItCannotHoldOrHotSpotWouldNotTake() {
        application();
        compile("giant", 10, 0).refusalCount = 5_000_000;

        assertThatThrownBy(() -> predict(RAISE)).hasMessageContaining("the limit is 5,000,000");
        assertThatThrownBy(() -> predict(Map.of("flag", "MaxInlineSize", "value", "3000000000")))
                .isInstanceOf(UsageException.class);
        assertThatThrownBy(() -> predict(Map.of("flag", "MaxNodeLimit", "value", "1")))
                .hasMessageContaining("FreqInlineSize");
    }
}
