package dev.jitlake.jobs;

import static dev.jitlake.jobs.SyntheticLake.cells;
import static dev.jitlake.schemas.Outcome.INLINED;
import static dev.jitlake.schemas.Outcome.INTRINSIC;
import static dev.jitlake.schemas.Outcome.REFUSED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.CompileStatus;
import dev.jitlake.schemas.DeoptRow;
import dev.jitlake.schemas.InlineCoverage;
import dev.jitlake.schemas.PhaseRow;
import dev.jitlake.schemas.Regime;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import org.apache.commons.math3.stat.correlation.SpearmansCorrelation;
import org.apache.commons.math3.stat.regression.SimpleRegression;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each job on synthetic rows whose answer was worked out by hand or by Commons Math. */
class JobsIT {
    private SyntheticLake lake;

    @BeforeEach
    void begin(@TempDir Path folder) {
        lake = new SyntheticLake(folder);
        lake.run("r");
    }

    private Result run(String job, String... parameter) {
        try (Analysis analysis = lake.open()) {
            return analysis.run(Jobs.find(job), parameter.length == 0 ? Map.of() : Map.of(parameter[0], parameter[1]));
        }
    }

    @Test
    void everyJobAsksAQuestionAndSaysWhatWouldFillAnEmptyAnswer() {
        try (Analysis analysis = lake.open()) {
            assertThat(Jobs.builtIn()).hasSizeGreaterThanOrEqualTo(9).allSatisfy(job -> {
                assertThat(job.question()).endsWith("?");
                if (job.parameters().stream().allMatch(parameter -> parameter.defaultValue() != null)) {
                    Result result = analysis.run(job, Map.of());
                    assertThat(result.lines().isEmpty() && result.sentences().isEmpty())
                            .isFalse();
                }
            });
        }
    }

    private void mixedDecisions() {
        lake.compile("A::a");
        lake.decide(INLINED, "B::small", 35, "inline (hot)").treeBytesBefore = 15;
        lake.decide(INLINED, "B::small", 35, "inline (hot)").treeBytesBefore = 16;
        lake.decide(INLINED, "B::large", 36, "inline (hot)").treeBytesBefore = 31;
        lake.decide(REFUSED, "B::large", 36, "too big").treeBytesBefore = 31;
        lake.decide(REFUSED, "B::large", 36, "too big").treeBytesBefore = 9000;
        lake.decide(REFUSED, "B::native", 0, "native method").treeBytesBefore = 9000;
        lake.decide(REFUSED, "B::unknown", null, "a text of a later JDK");
        lake.decide(REFUSED, "B::virtual", 35, "virtual call").treeBytesBefore = 15;
        lake.decide(INTRINSIC, "B::max", 11, null).treeBytesBefore = 15;
        lake.compile("A::successes").inlineCoverage = InlineCoverage.SUCCESSES;
        lake.decide(INLINED, "B::small", 35, "inline (hot)");
        lake.compile("A::failed").status = CompileStatus.FAILED;
        lake.decide(INLINED, "B::small", 35, "inline (hot)");
    }

    @Test
    void ratesCountOnlyDirectCallsOfFullyCoveredSuccessfulCompiles() {
        mixedDecisions();
        Result bySize = run("inline-rate-by-size");

        assertThat(cells(bySize, "size_from", "size_to", "n", "inlined", "inline_rate"))
                .containsExactly("0|0|1|0|0.0", "31|35|2|2|1.0", "36|50|3|1|" + 1 / 3.0, "null|null|1|0|null");
        assertThat(cells(bySize, "unknown_inlined_share", "unknown_refused_share"))
                .containsOnly("0.0|0.25");
        assertThat(bySize.sentences()).anyMatch(note -> note.contains("lack some or all inline decisions"));
        assertThat(cells(run("inline-rate-by-size", "step", "5"), "size_from", "size_to", "n"))
                .containsExactly("0|0|1", "31|35|2", "36|40|3", "null|null|1");
        assertThat(cells(run("inline-rate-by-root-size"), "size_from", "size_to", "inlined", "refused"))
                .containsExactly("0|15|1|0", "16|31|2|1", "8192|null|0|2", "null|null|0|1");
        assertThat(cells(run("overview"), "compilations", "failed", "inlined", "refused", "inline_rate", "code_bytes"))
                .containsExactly("2|1|3|4|" + 3 / 7.0 + "|null");
    }

    @Test
    void reasonsNameTheirFlagAndShare() {
        mixedDecisions();
        assertThat(cells(run("inline-reasons"), "outcome", "reason", "reason_class", "flag", "n", "share"))
                .containsExactly(
                        "refused|too big|too large|MaxInlineSize|2|0.5",
                        "refused|a text of a later JDK|other|null|1|0.25",
                        "refused|native method|no body|null|1|0.25",
                        "refused|virtual call|not direct|null|1|null",
                        "intrinsic|null|null|null|1|null",
                        "inlined|inline (hot)|accepted|null|3|1.0");
    }

    @Test
    void calleesAddUpAcrossRuns() {
        mixedDecisions();
        lake.run("other");
        lake.compile("A::a");
        lake.decide(INLINED, "B::large", null, "inline (hot)");
        assertThat(cells(run("costliest-callees"), "callee", "n", "n_unknown_size", "inlined_bytes", "share"))
                .containsExactly("B::small|3|0|105|" + 105 / 141.0, "B::large|2|1|36|" + 36 / 141.0);
    }

    @Test
    void aBulkRunCountsItsForcedCompilationsAndACensoredRunNone() {
        lake.compile("A::natural");
        lake.run("bulk");
        lake.compile("A::forced").regime = Regime.FORCED;
        lake.compile("A::noise");
        lake.compile("A::moreNoise");
        lake.run("stock").isCensored = true;
        lake.compile("A::slow");

        Result standard = run("overview");
        assertThat(cells(standard, "regime", "compilations")).containsExactly("forced|1", "natural|1");
        assertThat(String.join("\n", standard.sentences()))
                .contains("1 censored run", "jit.jfc", "2 others", "regime=all");
        assertThat(cells(run("overview", "regime", "all"), "regime", "compilations"))
                .containsExactly("forced|1", "natural|3");
        assertThat(cells(run("overview", "regime", "forced"), "regime", "compilations"))
                .containsExactly("forced|1");
    }

    private List<CompilationRow> heavyTailed(long seed, int count) {
        Random random = new Random(seed);
        List<CompilationRow> rows = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            CompilationRow row = lake.compile("A::m" + i);
            row.bytecodeBytes = 1 + (int) Math.exp(4 * random.nextDouble());
            row.inlineCount = random.nextInt(4);
            int inlinedBytes = row.inlineCount * random.nextInt(30);
            row.inlinedBytes = i % 10 == 0 ? null : inlinedBytes;
            row.jitTimeNs = 1000 * (long) (1 + (row.bytecodeBytes + inlinedBytes) * Math.exp(random.nextGaussian()));
            row.codeBytes = 64 * (1 + (row.bytecodeBytes + inlinedBytes + random.nextInt(40)) / 16);
            rows.add(row);
        }
        return rows;
    }

    @Test
    void correlationsAgreeWithCommonsMathDespiteTiesAndGaps() {
        List<CompilationRow> rows = heavyTailed(1, 400);
        heavyTailed(2, 50).forEach(row -> row.tier = 3);
        Map<String, Function<CompilationRow, Integer>> predictors = Map.of(
                "bytecode_bytes", row -> row.bytecodeBytes,
                "inlined_bytes", row -> row.inlinedBytes == null ? null : row.inlinedBytes + 1,
                "total_bytes", row -> row.inlinedBytes == null ? null : row.inlinedBytes + row.bytecodeBytes,
                "inline_count", row -> row.inlineCount + 1);

        assertThat(run("size-vs-time").lines())
                .filteredOn(line -> line.integer("tier") == 4)
                .hasSize(8)
                .allSatisfy(line -> assertFit(line, rows, predictors.get(line.text("predictor"))));
    }

    private static void assertFit(Line line, List<CompilationRow> all, Function<CompilationRow, Integer> predictor) {
        List<CompilationRow> rows =
                all.stream().filter(row -> predictor.apply(row) != null).toList();
        double[] x = rows.stream().mapToDouble(predictor::apply).toArray();
        double[] y = rows.stream()
                .mapToDouble(row ->
                        line.is("measure", "code_bytes") ? row.codeBytes.doubleValue() : row.jitTimeNs.doubleValue())
                .toArray();
        SimpleRegression fit = new SimpleRegression();
        for (int i = 0; i < x.length; i++) {
            fit.addData(Math.log(x[i]), Math.log(y[i]));
        }
        assertThat(line.integer("n")).isEqualTo(x.length);
        assertThat(line.number("pearson_log")).isCloseTo(fit.getR(), within(1e-6));
        assertThat(line.number("slope")).isCloseTo(fit.getSlope(), within(1e-6));
        assertThat(line.number("intercept")).isCloseTo(fit.getIntercept(), within(1e-6));
        assertThat(line.number("r2")).isCloseTo(fit.getRSquare(), within(1e-6));
        assertThat(line.number("spearman")).isCloseTo(new SpearmansCorrelation().correlation(x, y), within(1e-6));
    }

    @Test
    void clocksRecordingsAndCodeMeasuresStayApartAndLogTimesGiveNoCorrelation() {
        heavyTailed(1, 20);
        heavyTailed(2, 30).forEach(row -> row.timeSource = "log");
        lake.run("recording").instrumentation = "jfr";
        for (CompilationRow row : heavyTailed(3, 40)) {
            row.jfrCodeBytes = 128;
            row.codeBytes = null;
            row.inlinedBytes = null;
        }
        Result result = run("size-vs-time");

        assertThat(cells(result, "predictor", "measure", "instrumentation", "time_source", "n", "note"))
                .contains("total_bytes|jit_time_ns|jfr|jfr|0|The predictor is unknown.")
                .filteredOn(row -> row.startsWith("bytecode_bytes"))
                .containsExactly(
                        "bytecode_bytes|jit_time_ns|jfr|jfr|40|null",
                        "bytecode_bytes|jit_time_ns|log+jfr|jfr|20|null",
                        "bytecode_bytes|jit_time_ns|log+jfr|log|30|Times in 1 ms steps give no correlation; record JFR.",
                        "bytecode_bytes|jfr_code_bytes|null|null|40|One of the two does not vary.",
                        "bytecode_bytes|code_bytes|null|null|50|null");
        assertThat(result.lines()).allMatch(line -> line.has("note") != line.has("spearman"));
        assertThat(result.sentences()).anyMatch(note -> note.contains("--classpath"));
    }

    @Test
    void compilationsRankWithinTheirClock() {
        lake.compile("A::fast").jitTimeNs = 100L;
        lake.compile("A::slow").jitTimeNs = 300L;
        CompilationRow logged = lake.compile("A::logged");
        logged.jitTimeNs = 1_000_000L;
        logged.timeSource = "log";
        logged.codeBytes = 64;
        assertThat(cells(run("costliest-compilations", "top", "1"), "method", "share", "n"))
                .containsExactly("A::slow|0.75|2", "A::logged|1.0|1");
        assertThat(cells(run("costliest-compilations", "by", "code_bytes"), "method"))
                .containsExactly("A::logged");
    }

    @Test
    void aTrapInCodeOlderThanTheRecordingIsKept() {
        lake.compile("A::a");
        int[][] compileAndOffset = {{1, 5}, {1, 9}, {1, 9}, {77, 5}};
        for (int[] trap : compileAndOffset) {
            DeoptRow row = lake.add(new DeoptRow(trap[0]));
            row.methodId = lake.method("B::b");
            row.callOffset = trap[1];
            row.reason = "unstable_if";
        }
        assertThat(cells(run("deopts"), "compiler", "n", "sites", "top_method", "top_offset", "top_n"))
                .containsExactly("c2|3|2|B::b|9|2", "null|1|1|B::b|5|1");
    }

    @Test
    void aRepeatedPhaseCountsOncePerCompilation() {
        lake.compile("A::a");
        lake.compile("A::b");
        lake.add(new PhaseRow(1, "loops")).timeNs = 10L;
        lake.add(new PhaseRow(1, "loops")).timeNs = 40L;
        lake.add(new PhaseRow(2, "loops")).timeNs = 25L;
        lake.add(new PhaseRow(2, "parse")).timeNs = 25L;
        assertThat(cells(run("phases"), "phase", "n", "time_ns", "share", "median_ns"))
                .containsExactly("loops|2|75|0.75|37.5", "parse|1|25|0.25|25.0");
    }
}
