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
import dev.jitlake.schemas.InlineRow;
import dev.jitlake.schemas.InlineTrialRow;
import dev.jitlake.schemas.Outcome;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The learning jobs on synthetic rows, made by laws that the jobs must find, or must not be able to. */
class SyntheticModelsIT {
    private final Random random = new Random(1);
    private SyntheticLake lake;

    @BeforeEach
    void begin(@TempDir Path folder) {
        lake = new SyntheticLake(folder);
        lake.run("a");
    }

    private Result run(String job, Map<String, String> parameters) {
        try (Analysis analysis = lake.open()) {
            return analysis.run(Jobs.find(job), parameters);
        }
    }

    private static Line model(Result result, String name) {
        return result.lines().stream()
                .filter(line -> line.is("model", name))
                .findFirst()
                .orElseThrow();
    }

    private InlineTrialRow trial(int index, int ilBytes, int change) {
        InlineTrialRow row = new InlineTrialRow(new HashMap<>());
        row.benchmark = "b" + index % 10;
        row.rootToken = Integer.toString(index);
        row.ilBytes = ilBytes;
        row.sizeDeltaBytes = change;
        return lake.add(row);
    }

    @Test
    void theForestFindsALawThatNoLineFits() {
        for (int i = 0; i < 200; i++) {
            int calls = random.nextInt(2);
            int ilBytes = 1 + random.nextInt(8);
            trial(i, ilBytes, (ilBytes > 4) == (calls == 1) ? 20 : -20)
                    .features
                    .putAll(Map.of("CallCount", (double) calls, "ModelCodeSizeEstimate", 10.0));
        }

        try (Analysis analysis = lake.open()) {
            Result models = analysis.run(Jobs.find("inline-model"), Map.of());
            assertThat(cells(models, "model", "n", "folds_by"))
                    .containsExactly(
                            "built-in|200|benchmark",
                            "il-size|200|benchmark",
                            "ridge|200|benchmark",
                            "random-forest|200|benchmark");
            assertThat(model(models, "random-forest").number("r2")).isGreaterThan(0.8);
            assertThat(model(models, "ridge").number("r2")).isLessThan(0.1);
            assertThat(analysis.run(Jobs.find("inline-model"), Map.of()).lines())
                    .isEqualTo(models.lines());
            assertThat(OneSection.MODELS.of(analysis).text()).contains("Bytes that one inline adds", "Random forest");
        }
    }

    @Test
    void noOutcomeAndNoEstimateIsAnInput() {
        for (int i = 0; i < 200; i++) {
            int change = random.nextInt(100) - 50;
            InlineTrialRow row = trial(i, random.nextInt(10), change);
            row.hotBytes = change + 50;
            row.timeDeltaNs = (long) change;
            for (String leak : List.of(
                    "InstRetiredDelta",
                    "InstRetiredPct",
                    "RootCallCount",
                    "root_call_count",
                    "BytesAfter",
                    "Confidence",
                    "SizeEstimate",
                    "TimeEstimate",
                    "ModelCodeSizeEstimate",
                    "ModelPerCallInstructionEstimate")) {
                row.features.put(leak, 10.0 * change);
            }
        }

        Result models = run("inline-model", Map.of());

        assertThat(model(models, "built-in").number("r2")).isEqualTo(1);
        assertThat(model(models, "random-forest").integer("inputs")).isEqualTo(1);
        assertThat(model(models, "random-forest").text("note")).isEqualTo("Left out as possible outcomes: BytesAfter.");
        assertThat(model(models, "random-forest").number("r2")).isLessThan(0.1);
    }

    @Test
    void aBenchmarkIsNeverInItsOwnTraining() {
        int[] changes = {50, -50, 40, -40, 30, -30, 20, -20, 10, -10};
        for (int i = 0; i < 300; i++) {
            trial(i, i % 10, changes[i % 10]);
        }

        Line forest = model(run("inline-model", Map.of("sample", "250")), "random-forest");

        assertThat(forest.number("r2")).isNegative();
        assertThat(forest.integer("n_unseen")).isEqualTo(250);
        assertThat(forest.text("note")).isEqualTo("A sample of the 300 inlines.");
    }

    /** Inlines up to 35 bytes, and up to 100 at a hot site. */
    private void decide(int roots) {
        for (int root = 0; root < roots; root++) {
            lake.compile("root" + root).bytecodeBytes = 10 + random.nextInt(90);
            for (int site = 0; site < 20; site++) {
                int bytes = 1 + random.nextInt(130);
                boolean isHot = random.nextBoolean();
                boolean inlines = bytes <= (isHot ? 100 : 35);
                InlineRow row = lake.decide(inlines ? Outcome.INLINED : Outcome.REFUSED, "callee", bytes, "too big");
                row.callCount = isHot ? 5000L : null;
                // As in a .NET trace, where only refusals lack a depth.
                row.depth = inlines ? 1 : null;
            }
        }
    }

    @Test
    void theTreeFindsThePolicyAndNotTheGapsInTheRecording() {
        decide(150);

        Result tree = run("policy-tree", Map.of());

        assertThat(tree.lines()).allSatisfy(leaf -> {
            assertThat(leaf.text("rule")).doesNotContain("depth");
            assertThat(leaf.number("accuracy")).isEqualTo(1);
            assertThat(leaf.number("baseline_accuracy")).isLessThan(0.6);
        });
        assertThat(String.join(";", cells(tree, "rule")))
                .contains("callee_bytes <= 35", "<= 100", "call_count is unknown");
        assertThat(tree.lines().stream().mapToLong(leaf -> leaf.integer("n")).sum())
                .isEqualTo(3000);
    }

    @Test
    void aLargeGroupIsSampledAndSaysSo() {
        decide(150);

        Line leaf = run("policy-tree", Map.of("sample", "500")).lines().get(0);

        assertThat(leaf.integer("n_total")).isBetween(450L, 550L);
        assertThat(leaf.text("note")).isEqualTo("A sample of the 3000 decisions.");
    }

    @Test
    void tooLittleDataGivesANoteAndNoScore() {
        decide(1);
        trial(0, 5, 5);

        assertThat(cells(run("policy-tree", Map.of()), "accuracy", "note"))
                .containsExactly("null|A tree needs 50 decisions.");
        assertThat(cells(run("inline-model", Map.of()), "r2", "n")).containsExactly("null|1");
        assertThatThrownBy(() -> run("policy-tree", Map.of("depth", "0")))
                .hasMessage("depth must be from 1 to 8, not 0");
    }
}
