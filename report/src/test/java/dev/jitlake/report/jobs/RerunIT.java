package dev.jitlake.report.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.jitlake.ingest.Ingest;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.jobs.Jobs;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.lake.Lake;
import dev.jitlake.report.OneSection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Predictions against what real VMs did. */
@Tag("slow")
class RerunIT {
    private static final Path HOME = Path.of(System.getProperty("jitlake.home"));
    private static final Path SWEEP = HOME.resolve("datasets/sample/target=java.base");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "-XX:TieredStopAtLevel=1, C1MaxInlineSize=20 C1MaxInlineSize=70 C1MaxInlineLevel=1",
        "-XX:-TieredCompilation, MaxInlineSize=20 MaxInlineSize=70 FreqInlineSize=40 MaxInlineLevel=1 InlineSmallCode=100",
        "'-XX:-TieredCompilation -XX:CompileCommand=inline,*::third', MaxInlineLevel=1"
    })
    void foreseesEveryInlineOfASmallProgram(String compiler, String changes) throws Exception {
        Path traces = Files.createDirectory(folder.resolve("traces"));
        Path classes = Path.of(Subject.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        record(traces.resolve("default.log"), classes, compiler);
        for (String change : changes.split(" ")) {
            record(traces.resolve(change + ".log"), classes, compiler + " -XX:" + change);
        }

        try (Analysis analysis =
                ingest("lake", IngestOptions.defaults().withClasspath(List.of(classes.toString())), traces)) {
            List<Line> checks = analysis.run(Jobs.find("what-if-check"), Map.of("regime", "all", "unvalidated", "show"))
                    .lines();

            assertThat(checks.stream().map(check -> check.text("flag") + "=" + check.text("value")))
                    .containsExactly(changes.split(" "));
            assertThat(checks).allSatisfy(check -> {
                assertThat(check.integer("predicted_inlines"))
                        .isEqualTo(check.integer("real_inlines"))
                        .isNotEqualTo(check.integer("observed_inlines"));
                assertThat(check.number("bodies_missing_share")).isZero();
            });
        }
    }

    @Test
    void aLowerLimitComesWithinAPercentOfTheSampleSweep() {
        try (Analysis analysis = ingest("lake", IngestOptions.defaults(), SWEEP)) {
            Line check = only(analysis, "what-if-check", Map.of("from", "70", "over", "totals", "unvalidated", "show"));
            Line real = analysis.sql(
                            "SELECT sum(inline_count) AS inlines, sum(code_bytes) AS code FROM compilations_named"
                                    + " WHERE labels['C1MaxInlineSize'] = '35' AND regime = 'forced' AND status = 'ok'")
                    .lines()
                    .get(0);

            assertThat(check.integer("real_inlines")).isEqualTo(real.integer("inlines"));
            assertThat(check.number("predicted_inlines") / real.number("inlines"))
                    .isCloseTo(1, within(0.01));
            assertThat(check.number("predicted_code_bytes") / real.number("code"))
                    .isCloseTo(1, within(0.05));
            assertThat(check.number("inlines_error"))
                    .isCloseTo(check.number("predicted_inlines") / real.number("inlines") - 1, within(1e-4));
            assertThat(check.isTrue("validated")).isFalse();
        }
    }

    @Test
    void theRerunInTheLakeLendsNothingToAPrediction() {
        Map<String, String> change = Map.of("flag", "C1MaxInlineSize", "value", "70", "unvalidated", "show");
        Line alone;
        try (Analysis analysis = ingest("alone", IngestOptions.defaults(), SWEEP.resolve("C1MaxInlineSize=35"))) {
            alone = only(analysis, "what-if", change);
        }
        try (Analysis analysis = ingest("both", IngestOptions.defaults(), SWEEP)) {
            Line check = only(analysis, "what-if-check", Map.of("over", "totals", "unvalidated", "show"));
            for (String column : List.of("predicted_inlines", "predicted_code_bytes", "bodies_missing_share")) {
                assertThat(check.number(column)).isCloseTo(alone.number(column), within(1e-4));
            }
            // Without class files and most bodies, no useful range exists, so the report draws the real curve alone.
            assertThat(OneSection.COST.of(analysis).text()).contains("per inlined byte");
            assertThat(OneSection.SWEEP.of(analysis).text())
                    .contains("No figure for C1MaxInlineSize")
                    .doesNotContain("Dashed: predicted");
        }
        try (Analysis analysis =
                Analysis.open(Lake.at(folder.resolve("both")), Selection.of(List.of("C1MaxInlineSize=35")))) {
            assertThat(only(analysis, "what-if", change).get("predicted_inlines"))
                    .isEqualTo(alone.get("predicted_inlines"));
        }
        // Two packages lack the bodies of most that they call.
        assertThat(alone.number("bodies_missing_share")).isGreaterThan(0.1);
        assertThat(alone.isTrue("validated")).isFalse();
    }

    @Test
    void aProgramWithBackgroundCompilationGetsTheCaptureInsteadOfAFigureForC2() {
        try (Analysis analysis =
                ingest("lake", IngestOptions.defaults(), HOME.resolve("fixtures/hotspot/javac-25.log.zst"))) {
            Result result = analysis.run(Jobs.find("what-if"), Map.of("flag", "FreqInlineSize", "value", "100"));

            assertThat(result.lines()).singleElement().satisfies(line -> {
                assertThat(line.integer("observed_inlines")).isPositive();
                assertThat(result.columns())
                        .filteredOn(column -> column.matches("predicted_.*|.*_ratio.*"))
                        .isNotEmpty()
                        .noneMatch(line::has);
            });
            assertThat(result.notes())
                    .extracting(note -> note.arguments().get("capture"))
                    .contains("jitlake capture hotspot --sweep FreqInlineSize=325,100 --repeat 3 --out DIR -- COMMAND");
        }
    }

    /** The inlines were counted from the logs by a separate script. */
    @ParameterizedTest
    @CsvSource({"zoo-8, 358", "zoo-11, 2587", "zoo-21, 3057", "javac-17, 8727", "javac-25, 20646"})
    void theRecordedValueChangesNothingAndTheRulesGiveMostVerdictsAgain(String log, long inlines) {
        try (Analysis analysis =
                ingest("lake", IngestOptions.defaults(), HOME.resolve("fixtures/hotspot/" + log + ".log.zst"))) {
            List<Line> lines = Stream.of("C1MaxInlineSize", "MaxInlineSize")
                    .flatMap(flag -> analysis
                            .run(
                                    Jobs.find("what-if"),
                                    Map.of("flag", flag, "value", "35", "regime", "all", "unvalidated", "show"))
                            .lines()
                            .stream())
                    .toList();

            assertThat(lines.stream()
                            .mapToLong(line -> line.integer("predicted_inlines"))
                            .sum())
                    .isEqualTo(inlines);
            assertThat(lines).allSatisfy(line -> {
                assertThat(line.get("predicted_inlines")).isEqualTo(line.get("observed_inlines"));
                assertThat(line.get("predicted_code_bytes")).isIn(line.get("observed_code_bytes"), null);
                assertThat(line.get("predicted_jit_time_ns")).isNull();
            });
            assertThat(lines.stream().filter(line -> line.integer("observed_inlines") > 100))
                    .isNotEmpty()
                    .allSatisfy(line ->
                            assertThat(line.number("replay_match_share")).isGreaterThan(0.97));
        }
    }

    private static Line only(Analysis analysis, String job, Map<String, String> parameters) {
        List<Line> lines = analysis.run(Jobs.find(job), parameters).lines();
        assertThat(lines).hasSize(1);
        return lines.get(0);
    }

    private Analysis ingest(String name, IngestOptions options, Path traces) {
        Lake lake = Lake.at(folder.resolve(name));
        new Ingest(lake, options).run(List.of(traces));
        return Analysis.open(lake, Selection.ALL);
    }

    private void record(Path log, Path classes, String flags) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:+LogCompilation",
                "-XX:LogFile=" + log,
                "-Xcomp",
                "-XX:CompileCommand=quiet",
                "-XX:CompileCommand=compileonly," + Subject.class.getName() + "::*",
                "-XX:CompileCommand=exclude," + Subject.class.getName() + "::main"));
        command.addAll(List.of(flags.split(" ")));
        command.addAll(List.of("-cp", classes.toString(), Subject.class.getName()));
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("output.txt").toFile())
                .start();
        assertThat(process.waitFor()).isZero();
    }
}
