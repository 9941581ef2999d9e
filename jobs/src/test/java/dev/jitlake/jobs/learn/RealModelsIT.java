package dev.jitlake.jobs.learn;

import static dev.jitlake.jobs.SyntheticLake.cells;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.jitlake.ingest.Ingest;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.jobs.Jobs;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.lake.Lake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** From files to models. The expected figures were counted from the files with Python. */
class RealModelsIT {
    private static final Path HOME = Path.of(System.getProperty("jitlake.home"));

    @TempDir
    Path folder;

    private Analysis ingest(Path... paths) {
        Lake lake = Lake.at(folder.resolve("lake"));
        new Ingest(lake, IngestOptions.defaults()).run(List.of(paths));
        return Analysis.open(lake, Selection.ALL);
    }

    private Analysis ingestResearch(String version) {
        Path file = HOME.resolveSibling("shared/samples/dotnet/public/all-benchmark-" + version + ".csv.gz");
        assumeTrue(Files.exists(file), file + " is absent");
        return ingest(file);
    }

    private static Result run(Analysis analysis, String job, String... parameter) {
        return analysis.run(Jobs.find(job), parameter.length == 0 ? Map.of() : Map.of(parameter[0], parameter[1]));
    }

    @Test
    void thePublishedScoresOfRyuJitsEstimateAreReproduced() {
        try (Analysis analysis = ingestResearch("v12-a15")) {
            Result check = run(analysis, "size-model-check");
            assertThat(cells(check, "n", "both_shrink", "only_actual_shrinks", "only_estimate_shrinks", "both_grow"))
                    .containsExactly("6126|2052|776|136|3162");
            assertThat(check.lines().get(0).number("r2")).isCloseTo(0.625, within(0.0005));
            assertThat(check.lines().get(0).number("r2_uncentred")).isCloseTo(0.661, within(0.0005));

            assertThat(cells(
                            run(analysis, "marginal-cost", "by", "is_force_inline"),
                            "is_force_inline",
                            "n",
                            "size_delta_bytes",
                            "time_delta_ns"))
                    .containsExactly("false|6124|90819|183038000", "true|2|-50|-24000");
            assertThat(cells(
                            run(analysis, "marginal-cost", "by", "il_bytes"),
                            "size_from",
                            "n",
                            "size_delta_bytes",
                            "median_size_delta_bytes"))
                    .startsWith("0|2452|-18206|-7.0", "9|1528|7483|4.0", "17|1260|28389|20.0");
            List<Line> rows = run(analysis, "training-set", "rows", "trials").lines();
            assertThat(rows).hasSize(6126);
            assertThat(rows.stream()
                            .mapToDouble(row -> row.number("call_count"))
                            .sum())
                    .isEqualTo(6005);
        }
    }

    @Test
    void theEstimateExplainsNothingInTheEarlierFile() {
        try (Analysis analysis = ingestResearch("v3-a13")) {
            assertThat(run(analysis, "size-model-check").lines().get(0).number("r2"))
                    .isCloseTo(-0.385, within(0.0005));
        }
    }

    @Test
    @EnabledIfSystemProperty(
            named = "models.full",
            matches = "true",
            disabledReason = "grows 1,025 trees; .ci/run does")
    void theForestBeatsRyuJitsEstimate() {
        try (Analysis analysis = ingestResearch("v12-a15")) {
            List<Line> models = run(analysis, "inline-model").lines();
            Line builtIn = models.get(0);
            Line forest = models.get(3);

            assertThat(builtIn.number("r2")).isCloseTo(0.625, within(0.0005));
            assertThat(builtIn.number("sign_accuracy")).isCloseTo((2052 + 3162) / 6126.0, within(1e-6));
            assertThat(forest.number("r2")).isGreaterThan(builtIn.number("r2"));
            assertThat(forest.number("sign_accuracy")).isGreaterThanOrEqualTo(0.9);
        }
    }

    @Test
    void aSmallSampleAlreadyGivesTheForestTheBetterSign() {
        try (Analysis analysis = ingestResearch("v12-a15")) {
            List<Line> models = run(analysis, "inline-model", "sample", "300").lines();
            Line forest = models.get(3);

            // The columns from ILSize to CallsiteNativeSizeEstimate.
            assertThat(forest.integer("inputs")).isEqualTo(63);
            assertThat(forest.number("sign_accuracy"))
                    .isGreaterThan(models.get(0).number("sign_accuracy"));
        }
    }

    @Test
    void aSyntheticSweepGivesEachInlinesCost() {
        try (Analysis analysis = ingest(HOME.resolve("fixtures/ryujit/synthetic/sweep"))) {
            assertThat(cells(
                            run(analysis, "marginal-cost"),
                            "root_token",
                            "version",
                            "root_il_bytes",
                            "il_bytes",
                            "is_force_inline",
                            "size_delta_bytes",
                            "time_delta_ns",
                            "dropped_roots"))
                    .containsExactly(
                            "06000001|1|30|9|false|12|60000|1",
                            "06000001|2|30|20|true|1|-10000|1",
                            "060001E2|1|12|4|false|-7|5000|1");
        }
    }

    @Test
    void aSiteGetsTheCostThatASweepMeasured() throws IOException {
        Path synthetic = HOME.resolve("fixtures/ryujit/synthetic");
        Path sweep = Files.createDirectory(folder.resolve("sweep"));
        String rows = Files.readString(synthetic.resolve("tied.err.txt"));
        Files.writeString(sweep.resolve("3.txt"), rows + Files.readString(synthetic.resolve("tied.out.txt")));
        Files.writeString(sweep.resolve("2.txt"), rows.replace("0600000D,3,61,5,310", "0600000D,2,50,5,300"));

        try (Analysis analysis = ingest(sweep)) {
            assertThat(cells(
                            run(analysis, "training-set", "order", "site"),
                            "callee",
                            "outcome",
                            "size_delta_bytes",
                            "time_delta_ns"))
                    .containsExactly(
                            "Shapes.P::Big|refused|null|null",
                            "Shapes.P::Top|inlined|null|null",
                            "Shapes.P::Mid|inlined|11|10000",
                            "Shapes.P::Leaf|inlined|null|null");
        }
    }

    @Test
    void theTreeRediscoversTheSizeLimitOfC1() {
        try (Analysis analysis = ingest(HOME.resolve("datasets/sample/target=java.base/C1MaxInlineSize=35"))) {
            Result tree = run(analysis, "policy-tree");

            assertThat(cells(tree, "rule", "decision"))
                    .containsExactly("callee_bytes <= 35|inlined", "callee_bytes > 35|refused");
            assertThat(tree.lines().get(0).number("accuracy")).isGreaterThan(0.85);
        }
    }

    @Test
    void eachConfigurationHasATree() {
        try (Analysis analysis = ingest(HOME.resolve("datasets/sample/target=java.base"))) {
            Result trees = run(analysis, "policy-tree");

            assertThat(cells(trees, "setting"))
                    .anyMatch(setting -> setting.startsWith("C1MaxInlineSize=35"))
                    .anyMatch(setting -> setting.startsWith("C1MaxInlineSize=70"));
        }
    }

    @Test
    void theTrainingSetHasEachDecisionOnce() {
        Path file = folder.resolve("sites.parquet");
        try (Analysis analysis = ingest(HOME.resolve("fixtures/hotspot/javac-17.log.zst"))) {
            analysis.writeParquet(analysis.run(Jobs.find("training-set"), Map.of()), file);

            assertThat(cells(analysis.sql(
                            "SELECT count(*) FILTER (outcome = 'inlined') a, count(*) FILTER (outcome = 'refused') b,"
                                    + " count(DISTINCT fold) c, count(is_force_inline) d FROM '" + file + "'")))
                    .containsExactly("8727|6328|5|0");
        }
    }
}
