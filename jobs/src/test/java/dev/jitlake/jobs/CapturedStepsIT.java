package dev.jitlake.jobs;

import static dev.jitlake.jobs.SyntheticLake.cells;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jitlake.jobs.learn.SizePredictor;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.tree.Trees;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.InlineRow;
import dev.jitlake.schemas.InlineStepRow;
import dev.jitlake.schemas.Outcome;
import dev.jitlake.schemas.Regime;
import dev.jitlake.schemas.RunRow;
import dev.jitlake.schemas.StepRootRow;
import dev.jitlake.schemas.StepStatus;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The jobs on the steps of {@code capture --marginal}, over synthetic rows whose answers can be read off them. */
class CapturedStepsIT {
    private SyntheticLake lake;

    @BeforeEach
    void begin(@TempDir Path folder) {
        lake = new SyntheticLake(folder);
    }

    private RunRow library(String run, String target) {
        RunRow row = lake.run(run);
        row.labels.put("target", target);
        return row;
    }

    private CompilationRow root(String name, int wholeBytes, int leftOut) {
        CompilationRow compilation = lake.compile(name);
        StepRootRow root = lake.add(new StepRootRow());
        root.compileId = compilation.compileId;
        root.naturalCodeBytes = 100;
        root.wholeCodeBytes = wholeBytes;
        root.isNaturalSize = wholeBytes == 100;
        root.inlinesLeftOut = leftOut;
        return compilation;
    }

    private InlineStepRow step(String callee, int bytes, Integer delta) {
        InlineRow inline = lake.decide(Outcome.INLINED, callee, bytes, "inline (hot)");
        InlineStepRow step = new InlineStepRow(
                delta == null ? StepStatus.NOT_ALONE : StepStatus.MEASURED,
                new HashMap<>(Map.of("callee_bytes", (double) bytes)));
        step.compileId = inline.compileId;
        step.ordinal = inline.ordinal;
        step.step = inline.ordinal;
        step.calleeBytes = bytes;
        step.isForceInline = false;
        step.sizeDeltaBytes = delta;
        step.timeDeltaNs = delta == null ? null : 1000L * bytes;
        step.timeDeltaStderrNs = delta == null ? null : 2000L;
        return lake.add(step);
    }

    private static Result run(Analysis analysis, String job, String... parameter) {
        return analysis.run(Jobs.find(job), parameter.length == 0 ? Map.of() : Map.of(parameter[0], parameter[1]));
    }

    @Test
    void groupsStayApartAndWhatWasNotMeasuredIsCounted() {
        library("a", "one");
        root("A::f", 100, 0);
        step("A::small", 5, -10).features.putAll(Map.of("calls", 2.0, "it's", 1.0));
        step("A::large", 40, 70);
        step("A::odd", 6, null);
        root("A::g", 108, 3);
        step("A::small", 5, 0);
        root("A::h", 100, 0).regime = Regime.RECORDER;
        step("A::small", 5, 1000);
        library("b", "one").flags.put("MaxInlineSize", "70");
        root("A::f", 100, 0);
        step("A::small", 5, 2000);

        try (Analysis analysis = lake.open()) {
            Result totals = run(analysis, "marginal-cost", "by", "all");
            assertThat(cells(totals, "configuration", "regime", "n", "n_shrink", "size_delta_bytes", "time_delta_ns"))
                    .containsExactly(
                            "MaxInlineSize=35|natural|3|1|60|50000",
                            "MaxInlineSize=35|recorder|1|0|1000|5000",
                            "MaxInlineSize=70|natural|1|0|2000|5000");
            assertThat(totals.sentences())
                    .anyMatch(note -> note.contains("over 3 measured, an inline adds a mean of 20 bytes and 17 µs"))
                    .contains(
                            "hotspot c2, tier 4, natural, MaxInlineSize=35: the whole tree missed the natural size in 1"
                                    + " of 2 roots, whose inlines are counted (is_natural_size); 1 of 4 steps measured nothing"
                                    + " (inline_steps.status); the limit on a root left out 3 of 7 inlines.");
            assertThat(cells(run(analysis, "marginal-cost"), "root", "callee", "size_delta_bytes", "is_natural_size"))
                    .startsWith("A::f|A::large|70|true", "A::g|A::small|0|false", "A::f|A::small|-10|true");
            assertThat(cells(run(analysis, "marginal-cost", "by", "callee"), "callee", "n", "size_delta_bytes"))
                    .startsWith("A::large|1|70", "A::small|2|-10");
            assertThat(cells(
                            run(analysis, "training-set", "order", "site"),
                            "callee",
                            "feature_calls",
                            "size_delta_bytes"))
                    .startsWith("A::small|2.0|-10", "A::large|null|70", "A::odd|null|null");
            assertThat(cells(run(analysis, "training-set", "rows", "trials"), "target", "feature_callee_bytes"))
                    .containsExactly("one|5.0", "one|40.0", "one|5.0", "one|5.0", "one|5.0");
            assertThat(run(analysis, "size-model-check").lines()).isEmpty();
            assertThat(Trees.of(analysis, "A::f", Map.of(), 1).trees().get(0).draw())
                    .anyMatch(line -> line.matches(".*A::small.*, measured -10 B and \\+5 ± 2 µs"))
                    .anyMatch(line -> line.matches(".*A::odd.*, not measured \\(not alone\\)"));
            assertThat(Trees.of(analysis, "A::g", Map.of(), 1).trees().get(0).draw())
                    .anyMatch(line -> line.contains("missed the natural 100 B, with 108 B"));
            assertThatThrownBy(() -> SizePredictor.fit(analysis, "hotspot", "c2"))
                    .hasMessageContaining("capture --marginal");
        }
    }

    /** The callee's size says nothing here, and its calls all. */
    @Test
    void aModelIsScoredOnLibrariesThatItWasNotFittedOn() {
        for (String target : new String[] {"one", "two", "three"}) {
            library(target, target);
            for (int root = 0; root < 60; root++) {
                root(target + root + "::f", 100, 0);
                int calls = root % 3;
                step(root < 20 ? "Shared`1[" + target + "]::g" : target + "::g", 10 + root % 5, 30 * calls - 10)
                        .features
                        .put("calls", (double) calls);
            }
        }

        try (Analysis analysis = lake.open()) {
            Result models = run(analysis, "inline-model");
            assertThat(cells(models, "model", "n", "n_seen", "n_unseen", "folds_by"))
                    .contains("il-size|180|60|120|target", "random-forest|180|60|120|target");
            assertThat(models.lines().get(0).number("r2")).isLessThan(0.01);
            assertThat(models.lines().get(2).number("r2_unseen")).isGreaterThan(0.95);
            assertThat(cells(run(analysis.where("target=one"), "inline-model"), "folds_by", "note"))
                    .contains("root_class|With one target, classes of roots are held out, not libraries.");
            assertThat(SizePredictor.fit(analysis, "hotspot", "c2").predict(Map.of("calls", 2.0, "callee_bytes", 12.0)))
                    .isBetween(45.0, 55.0);
        }
    }

    /** A model that had seen a library would know its law by its sizes. */
    @Test
    void noLibraryIsInItsOwnTraining() {
        for (int library = 0; library < 4; library++) {
            library("run" + library, "library" + library);
            for (int root = 0; root < 20; root++) {
                root("C" + root + "::f", 100, 0);
                step("C::g", 10 + library, library % 2 == 0 ? 50 : -50);
            }
        }

        try (Analysis analysis = lake.open()) {
            assertThat(run(analysis, "inline-model").lines()).hasSize(3).allMatch(model -> model.number("r2") < 0);
        }
    }
}
