package dev.jitlake.jobs.cost;

import static dev.jitlake.jobs.SyntheticLake.cells;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.jitlake.ingest.Ingest;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.jobs.Jobs;
import dev.jitlake.jobs.SyntheticLake;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.lake.Lake;
import dev.jitlake.schemas.CompilationRow;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.commons.math3.stat.regression.OLSMultipleLinearRegression;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CostModelIT {
    private static final double[] TIME = {9, 0.2, 0.6, 0.3, 0.15, -0.1, 0.4};
    private static final double[] CODE = {120, 4, 2, 30, 16, 90, 200};

    @TempDir
    Path folder;

    private static List<Line> model(Result result, String measure, String model) {
        return result.lines().stream()
                .filter(line -> line.is("measure", measure) && line.is("model", model))
                .toList();
    }

    private static Result run(SyntheticLake lake) {
        try (Analysis analysis = lake.open()) {
            return analysis.run(Jobs.find("cost-model"), Map.of());
        }
    }

    /** Times follow {@link #TIME} on logarithms, with noise, and sizes follow {@link #CODE} exactly. */
    private static List<CompilationRow> compile(SyntheticLake lake, int count) {
        Random random = new Random(5);
        List<CompilationRow> rows = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            CompilationRow row = lake.compile("C" + i + "::m");
            row.bytecodeBytes = 1 + (int) Math.exp(6 * random.nextDouble());
            row.inlineCount = random.nextInt(30);
            row.inlinedBytes = row.inlineCount * (1 + random.nextInt(40));
            row.refusalCount = random.nextInt(20);
            row.intrinsicCount = random.nextInt(4);
            row.isOsr = random.nextInt(10) == 0;
            double[] plain = {
                row.bytecodeBytes,
                row.inlinedBytes,
                row.inlineCount,
                row.refusalCount,
                row.intrinsicCount,
                row.isOsr ? 1 : 0
            };
            row.codeBytes = (int) apply(CODE, plain);
            row.jitTimeNs = Math.round(Math.exp(apply(TIME, logs(row)) + 0.3 * random.nextGaussian()));
            rows.add(row);
        }
        return rows;
    }

    private static double[] logs(CompilationRow row) {
        return new double[] {
            Math.log(row.bytecodeBytes),
            Math.log(row.bytecodeBytes + row.inlinedBytes),
            Math.log1p(row.inlineCount),
            Math.log1p(row.refusalCount),
            Math.log1p(row.intrinsicCount),
            row.isOsr ? 1 : 0
        };
    }

    private static double apply(double[] coefficients, double[] terms) {
        double sum = coefficients[0];
        for (int i = 0; i < terms.length; i++) {
            sum += coefficients[i + 1] * terms[i];
        }
        return sum;
    }

    @Test
    void recoversKnownCoefficientsAndAgreesWithAFitToTheRowsThemselves() {
        SyntheticLake lake = new SyntheticLake(folder);
        lake.run("r");
        List<CompilationRow> rows = compile(lake, 3000);
        OLSMultipleLinearRegression direct = new OLSMultipleLinearRegression();
        direct.newSampleData(
                rows.stream().mapToDouble(row -> Math.log(row.jitTimeNs)).toArray(),
                rows.stream().map(CostModelIT::logs).toArray(double[][]::new));

        Result result = run(lake);

        List<Line> time = model(result, "jit_time_ns", "full");
        List<Line> code = model(result, "code_bytes", "additive");
        for (int i = 0; i < TIME.length; i++) {
            double error = direct.estimateRegressionParametersStandardErrors()[i];
            assertThat(time.get(i).number("coefficient"))
                    .isCloseTo(TIME[i], within(4 * error))
                    .isCloseTo(direct.estimateRegressionParameters()[i], within(1e-4));
            assertThat(time.get(i).number("std_error")).isCloseTo(error, withinPercentage(35));
            assertThat(code.get(i).number("coefficient")).isCloseTo(CODE[i], within(1e-3));
        }
        assertThat(time.get(0).number("r2")).isBetween(direct.calculateRSquared() - 0.005, direct.calculateRSquared());
        assertThat(code.get(0).number("r2_linear")).isCloseTo(1, within(1e-6));
    }

    @Test
    void repeatingARunChangesNeitherTheErrorsNorTheScore() {
        SyntheticLake lake = new SyntheticLake(folder);
        lake.run("first");
        compile(lake, 200);
        Line once = model(run(lake), "jit_time_ns", "full").get(2);
        lake.run("second");
        compile(lake, 200);

        Line twice = model(run(lake), "jit_time_ns", "full").get(2);

        assertThat(twice.integer("n")).isEqualTo(400);
        assertThat(twice.number("std_error")).isCloseTo(once.number("std_error"), withinPercentage(0.01));
        assertThat(twice.number("r2")).isCloseTo(once.number("r2"), within(1e-5));
    }

    @ParameterizedTest
    @ValueSource(strings = {"$", "+"})
    void aNestedClassIsHeldOutWithItsOuterClass(String separator) {
        SyntheticLake lake = new SyntheticLake(folder);
        lake.run("r");
        for (int i = 1; i <= 200; i++) {
            CompilationRow row = lake.compile("Outer" + separator + i + "::m");
            row.bytecodeBytes = i;
            row.codeBytes = 3 * i;
        }

        assertThat(cells(run(lake), "r2", "note"))
                .containsOnly("null|Too few classes for a held-out score or an error.");
    }

    @Test
    void compilationsThatInlinedNothingDoNotStandForThoseOfUnknownSize() {
        SyntheticLake lake = new SyntheticLake(folder);
        lake.run("r");
        for (CompilationRow row : compile(lake, 400)) {
            row.tier = row.compileId <= 200 ? 3 : 4;
            if (row.compileId % 2 == 0) {
                row.inlinedBytes = null;
            } else if (row.tier == 3) {
                row.inlineCount = 0;
                row.inlinedBytes = 0;
            }
        }

        assertThat(cells(run(lake), "tier", "model", "n", "note"))
                .contains("4|full|100|Without 100 compilations of unknown inlined size.")
                .filteredOn(row -> row.startsWith("3|"))
                .containsOnly("3|root|200|The inlined size is unknown.");
    }

    @Test
    void noiseScoresBelowZero() {
        SyntheticLake lake = new SyntheticLake(folder);
        lake.run("r");
        Random random = new Random(1);
        compile(lake, 60).forEach(row -> row.jitTimeNs = 1L + random.nextInt(1000));

        assertThat(model(run(lake), "jit_time_ns", "full").get(0).number("r2")).isNegative();
    }

    @Test
    void scoresTheEstimateOfRyuJitAndLeavesOutTermsThatItsTracesLack() {
        SyntheticLake lake = new SyntheticLake(folder);
        lake.run("r");
        for (CompilationRow row : compile(lake, 200)) {
            row.compiler = "ryujit";
            row.inlinedBytes += 7 * row.inlineCount;
            row.intrinsicCount = null;
            row.isOsr = false;
            row.jitTimeNs = 1000L * (60 + 3 * row.bytecodeBytes + 2 * row.inlinedBytes - 14 * row.inlineCount);
        }

        Result result = run(lake);

        assertThat(model(result, "jit_time_ns", "built-in").get(0).number("r2")).isEqualTo(1);
        assertThat(model(result, "code_bytes", "built-in").get(0).number("r2")).isNegative();
        assertThat(model(result, "jit_time_ns", "full"))
                .extracting(line -> line.text("term"))
                .hasSize(5)
                .doesNotContain("is_osr", "ln(1 + intrinsic_count)");
    }

    @Test
    void saysWhyThereIsNoModelAndWritesThatToParquet(@TempDir Path out) {
        SyntheticLake lake = new SyntheticLake(folder);
        lake.run("r");
        compile(lake, 29).forEach(row -> row.timeSource = "log");
        Path file = out.resolve("model.parquet");

        try (Analysis analysis = lake.open()) {
            analysis.writeParquet(analysis.run(Jobs.find("cost-model"), Map.of()), file);

            assertThat(cells(analysis.sql("FROM '" + file + "'"), "measure", "n", "r2", "note"))
                    .containsExactly(
                            "jit_time_ns|29|null|Times in 1 ms steps give no model; record JFR.",
                            "code_bytes|29|null|A model needs 30 compilations.");
            assertThat(analysis.writeParquet(analysis.run(Jobs.find("cost-model"), Map.of("regime", "forced")), file))
                    .isZero();
        }
    }

    @Test
    void explainsMostOfWhatC2SpendsOnWarmedUpJavac() {
        Lake lake = Lake.at(folder);
        Path javac = Path.of(System.getProperty("jitlake.home"), "datasets", "sample", "target=javac");
        new Ingest(lake, IngestOptions.defaults()).run(List.of(javac));

        try (Analysis analysis = Analysis.open(lake, Selection.ALL)) {
            Result all = analysis.run(Jobs.find("cost-model"), Map.of());
            Result c2 = new Result(
                    all.columns(),
                    all.lines().stream()
                            .filter(line -> line.is("compiler", "c2"))
                            .toList(),
                    List.of());

            assertThat(model(c2, "jit_time_ns", "full").get(0).number("r2")).isGreaterThan(0.75);
            assertThat(model(c2, "code_bytes", "full").get(0).number("r2")).isGreaterThan(0.85);
            assertThat(model(c2, "code_bytes", "root").get(0).number("r2")).isLessThan(0.6);
        }
    }
}
