package dev.jitlake.jobs.whatif;

import static dev.jitlake.jobs.SyntheticLake.cells;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jitlake.jobs.Analysis;
import dev.jitlake.jobs.Result;
import dev.jitlake.jobs.SyntheticLake;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.Outcome;
import dev.jitlake.schemas.Regime;
import dev.jitlake.schemas.RunRow;
import dev.jitlake.schemas.UsageException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which runs a prediction draws on, and when it refuses, on synthetic rows. */
class WhatIfTest {
    private static final Map<String, String> RAISE = Map.of("flag", "C1MaxInlineSize", "value", "70");

    private SyntheticLake lake;

    @BeforeEach
    void begin(@TempDir Path folder) {
        lake = new SyntheticLake(folder);
    }

    private RunRow run(String id, String target) {
        RunRow run = lake.run(id);
        run.runtimeVersion = "17.0.15";
        run.labels.put("target", target);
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
            return analysis.run("what-if", parameters).result();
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
                        predict(Map.of("flag", "C1MaxInlineSize", "value", "70", "borrow", "selection")),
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
            assertThat(analysis.run("what-if", RAISE).result().sentences())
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

    @Test
    void onlyACheckedRangeIsValidated() {
        application();

        assertThat(cells(predict(Map.of("flag", "C1MaxInlineSize", "value", "20")), "predicted_inlines", "validated"))
                .containsExactly("0|true");
        assertThat(cells(predict(Map.of("flag", "C1MaxInlineSize", "value", "10")), "validated"))
                .containsExactly("false");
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
        assertThatThrownBy(() -> predict(Map.of("flag", "InlineSmallCode", "value", "1")))
                .hasMessageContaining("FreqInlineSize");
    }
}
