package dev.jitlake.ingest.bdn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.jitlake.ingest.Fixtures;
import dev.jitlake.ingest.NeedsSamples;
import dev.jitlake.ingest.TestLake;
import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.Lines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Other projects' exports, which lie outside the repository. The figures are the files' own, or counted by a script. */
@NeedsSamples
class BdnSamplesIT {
    private static final Path SAMPLES = Fixtures.SAMPLES.resolve("benchmarks");

    private static TestLake lake;

    @BeforeAll
    static void ingest(@TempDir Path folder) throws IOException {
        lake = new TestLake(folder);
        try (Stream<Path> files = Files.list(SAMPLES)) {
            lake.ingest(files.filter(file -> file.getFileName().toString().startsWith("bdn-"))
                    .toArray(Path[]::new));
        }
    }

    private static List<String> cases(String file, String columns) {
        return lake.rows("SELECT " + columns + " FROM benchmarks JOIN files USING (run_id) WHERE path LIKE '%/bdn-"
                + file + "' ORDER BY case_id");
    }

    @ParameterizedTest
    @CsvSource({
        "0.11.3-fsharp.log, ok 3 3 130, 15, 193710313.3333, 1845544.2895, 42374296",
        "0.11.2-two-launches-cut.log, partial 2 1 30, 30, 14648.7335, 158.3605, null",
        "0.10.13-legacy.log, ok 4 4 90, 22, 109.0100, 2.2610, 256",
        "0.13.8-multimodal.log, ok 2 2 96, 48, 72596.4117, 1436.2942, null",
        "0.13.10-failed-jobs.log, ok 12 6 117, 14, 138.5730, 2.2625, 0",
        "0.13.7-interrupted.log, partial 4 3 125, 89, 27253848.2333, 657741.1896, null",
        "0.11.2-full.json, ok 2 2 31, 28, 15017.1130, 240.5118, null",
        "0.12.1-full.json, ok 2 2 27, 14, 24.4202, 0.2235, null",
        "0.14.1-failed-full-compressed.json, ok 3 2 92, 54, 1546001.6720, 30824.8590, 501549",
        "0.15.2-jobs-full-compressed.json, ok 6 6 140, 30, 3.0208, 0.0903, 0",
        "0.15.1-brief.json, ok 1 1 15, 15, 17419.5010, 191.9482, 22012"
    })
    void theFiguresAreRecomputed(String file, String counts, String n, double mean, double error, String bytes) {
        List<String> rows = cases(
                file,
                "concat_ws(' ', status, count(*) OVER (), count(mean) OVER (),"
                        + " (SELECT count(*) FROM iterations i WHERE i.run_id = files.run_id)),"
                        + " n, allocated_bytes_per_op::BIGINT, is_recomputed, mean, error");
        String[] first = rows.get(0).split("\\|", -1);
        assertThat(first).startsWith(counts, n, bytes, "true");
        assertThat(Double.parseDouble(first[4])).isCloseTo(mean, within(0.00005));
        assertThat(Double.parseDouble(first[5])).isCloseTo(error, within(0.00005 + error * 1e-8));
    }

    @ParameterizedTest
    @CsvSource({
        "0.11.3-fsharp.log, 3",
        "0.11.2-two-launches-cut.log, 1",
        "0.13.8-multimodal.log, 2",
        "0.13.10-failed-jobs.log, 6",
        "0.13.7-interrupted.log, 3"
    })
    void everyMValueIsThePrintedOne(String file, int count) throws IOException {
        List<String> printed = Pattern.compile("MValue = ([0-9.]+)")
                .matcher(Files.readString(SAMPLES.resolve("bdn-" + file)))
                .results()
                .limit(count)
                .map(match -> Double.valueOf(match.group(1)).toString())
                .toList();
        assertThat(cases(file, "round(mvalue, 2)"))
                .filteredOn(row -> !row.equals("null"))
                .isEqualTo(printed);
    }

    @Test
    void theFSharpCompilersCases() {
        assertThat(cases(
                        "0.11.3-fsharp.log",
                        "method_name, n, printf('%.4f %.4f %.4f %.4f %.4f', mean / 1e6, error / 1e6, stddev / 1e6,"
                                + " median / 1e6, mvalue), allocated_bytes_per_op::BIGINT, warnings"))
                .containsExactly(
                        "ParsingTypeCheckerFs|15|193.7103 1.8455 1.7263 193.1274 2.0000|42374296|null",
                        "ILReading|15|1485.7866 26.1409 24.4522 1486.8262 2.0000|942676608|null",
                        "TypeCheckFileWith100ReferencedProjects|100|11.7288 1.5029 4.4313 8.8452 2.8254|7694544|"
                                + "several modes (MValue 2.83); one operation per iteration, and iterations too short"
                                + " (8.0564 ms); iteration limit reached (100)");
    }

    @ParameterizedTest
    @CsvSource({
        "0.13.12-escaped-github.md, 8, 517.7172|6.3851|0.0|null|null|null",
        "comma-report.csv, 12, 1123.15|20.331|1440.0|null|null|null",
        "semicolon-report.csv, 2, 6.07E7|4747000.0|null|null|null|null",
        "jitstats-table.md, 1, 1.55E7|52000.0|null|1102|214|221736"
    })
    void aTableGivesWhatItPrints(String file, int rows, String first) {
        assertThat(cases(
                        file,
                        "mean, error, allocated_bytes_per_op, methods_jitted, methods_tiered, jit_allocated_bytes"))
                .hasSize(rows)
                .startsWith(first);
    }

    @ParameterizedTest
    @CsvSource({"0.14.1-failed-github.md, 3, 1546000.0", "0.15.2-jobs-github.md, 6, 3.021"})
    void aTableAloneHasTheRowsOfItsJson(String file, int rows, String mean, @TempDir Path folder) {
        TestLake alone = new TestLake(folder);
        alone.ingest(SAMPLES.resolve("bdn-" + file));
        assertThat(alone.rows("SELECT method_name, job FROM benchmarks ORDER BY case_id"))
                .hasSize(rows)
                .isEqualTo(cases(file, "method_name, job"));
        assertThat(alone.row("SELECT mean FROM benchmarks WHERE case_id = 1")).isEqualTo(mean);
    }

    private static Content open(String file) throws IOException {
        return Carts.sourceOf(Files.readAllBytes(SAMPLES.resolve("bdn-" + file)))
                .open();
    }

    /** The lake keeps only the results. The script counts the cut log's last line too, which breaks off after "ns". */
    @ParameterizedTest
    @CsvSource({
        "0.11.3-fsharp.log, 368, 0",
        "0.11.2-two-launches-cut.log, 161, 1",
        "0.10.13-legacy.log, 391, 0",
        "0.13.8-multimodal.log, 289, 0",
        "0.13.10-failed-jobs.log, 564, 0",
        "0.13.7-interrupted.log, 400, 0"
    })
    void theIterationLinesOfEveryStageAreRecognised(String file, int counted, int cut) throws IOException {
        int iterations = 0;
        try (Content content = open(file)) {
            ExportLines lines = new ExportLines(content);
            for (String line = lines.next(); line != null; line = lines.next()) {
                iterations += ConsoleLog.ITERATION.matcher(line).matches() ? 1 : 0;
            }
        }
        assertThat(iterations).isEqualTo(counted - cut);
    }

    @ParameterizedTest
    @CsvSource({
        "0.11.2-full.json, 201",
        "0.12.1-full.json, 164",
        "0.14.1-failed-full-compressed.json, 270",
        "0.15.2-jobs-full-compressed.json, 643",
        "0.15.1-brief.json, 0"
    })
    void theMeasurementsOfEveryStageAreRead(String file, long counted) throws IOException {
        record Report(List<JsonReport.Benchmark> benchmarks) {}
        try (Content content = open(file)) {
            assertThat(JsonReport.GSON.fromJson(Lines.decode(content), Report.class).benchmarks().stream()
                            .flatMap(
                                    one -> Stream.ofNullable(one.measurements()).flatMap(List::stream))
                            .filter(one -> one.iterationStage() != null && one.nanoseconds() != null)
                            .count())
                    .isEqualTo(counted);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "0.14.1-failed-github.md, 3, 7",
        "0.15.2-jobs-github.md, 6, 10",
        "0.13.12-escaped-github.md, 8, 7",
        "comma-report.csv, 12, 49",
        "semicolon-report.csv, 2, 48",
        "measurements.csv.gz, 459, 60",
        "jitstats-table.md, 1, 7"
    })
    void aTableHasItsRowsAndColumns(String file, int rows, int columns) throws IOException {
        try (Content content = open(file)) {
            ExportLines lines = new ExportLines(content);
            TableFinder finder = new TableFinder(lines);
            for (String line = lines.next(); line != null; line = lines.next()) {
                finder.add(line);
            }
            assertThat(finder.found()).singleElement().satisfies(table -> {
                assertThat(table.rows).hasSize(rows);
                assertThat(table.headings)
                        .filteredOn(heading -> !heading.isEmpty())
                        .hasSize(columns);
            });
        }
    }

    @Test
    void theMeasurementsCsvGivesItsResults() {
        assertThat(cases("measurements.csv.gz", "sum(n) OVER ()")).hasSize(6).containsOnly("95");
    }

    @Test
    void onlyTheTwoPairsOfOneRunAreJoined() {
        assertThat(lake.row("SELECT count(*), count(DISTINCT run_id) FROM files"))
                .isEqualTo("18|16");
        assertThat(cases("0.15.2-jobs-github.md", "runtime_version")).startsWith(".NET 8.0.20 (8.0.2025.41914)");
    }
}
