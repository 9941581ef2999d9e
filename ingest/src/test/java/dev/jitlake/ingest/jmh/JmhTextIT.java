package dev.jitlake.ingest.jmh;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.jitlake.ingest.Fixtures;
import dev.jitlake.ingest.LoneTrace;
import dev.jitlake.ingest.TestLake;
import dev.jitlake.schemas.BenchmarkMetricRow;
import dev.jitlake.schemas.BenchmarkRow;
import dev.jitlake.schemas.IterationRow;
import dev.jitlake.schemas.Row;
import dev.jitlake.schemas.RunRow;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One real launch in each of JMH's formats, held against its JSON. */
class JmhTextIT {
    private static final Path LAUNCH = Fixtures.HOME.resolve("fixtures/jmh/launch");
    private static final String CONSOLE = new String(Fixtures.unpack(LAUNCH.resolve("launch.console.zst")), UTF_8);

    @TempDir
    Path folder;

    private static <T extends Row> List<T> rows(Path file, Class<T> table) {
        List<T> rows = new ArrayList<>();
        LoneTrace.of(file).read(row -> {
            if (table.isInstance(row)) {
                rows.add(table.cast(row));
            }
        });
        return rows;
    }

    private Path write(String name, String text) {
        return Fixtures.write(folder.resolve("in").resolve(name), text.getBytes(UTF_8));
    }

    private static void assertCasesOfJson(Path file) {
        List<BenchmarkRow> expected = rows(LAUNCH.resolve("launch.json.zst"), BenchmarkRow.class);
        List<BenchmarkRow> cases = rows(file, BenchmarkRow.class);
        assertThat(cases).hasSize(3);
        for (int at = 0; at < 3; at++) {
            BenchmarkRow own = cases.get(at);
            BenchmarkRow json = expected.get(at);
            double rounding = json.higherIsBetter ? 0.0005 : 0.5;
            assertThat(List.of(own.methodName, own.mode, own.params, own.unit, own.n))
                    .isEqualTo(List.of(json.methodName, json.mode, json.params, json.unit, json.n));
            assertThat(own.mean).isCloseTo(json.mean, within(rounding));
            assertThat(own.error).isCloseTo(json.error, within(rounding));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {".csv", "-de.csv", "-de.scsv", ".text", "-de.text", ".console"})
    void eachExportHasTheCasesAndMetricsOfTheJson(String export) {
        Path file = LAUNCH.resolve("launch" + export + ".zst");

        assertCasesOfJson(file);
        assertThat(rows(file, BenchmarkMetricRow.class))
                .usingRecursiveComparison()
                .withEqualsForType((a, b) -> Math.abs(a - b) <= 0.5, Double.class)
                .isEqualTo(rows(LAUNCH.resolve("launch.json.zst"), BenchmarkMetricRow.class));
    }

    @Test
    void aConsoleHasTheIterationsAndFlagsThoughTheBenchmarkPrintsToo() {
        Path file = write(
                "out.txt",
                CONSOLE.replaceAll("(?m)^Iteration   2: ", "$0hello\n").replaceAll("(\\d)\\.(\\d{3} |9%)", "$1,$2"));

        assertThat(rows(file, IterationRow.class))
                .hasSize(12)
                .usingRecursiveComparison()
                .withEqualsForType((a, b) -> Math.abs(a - b) <= 0.5, Double.class)
                .isEqualTo(rows(LAUNCH.resolve("launch.json.zst"), IterationRow.class)
                        .subList(0, 12));
        RunRow run = LoneTrace.of(file).read(row -> {});
        assertThat(run.flags).containsEntry("FreqInlineSize", "100").hasSize(1);
    }

    @Test
    void aConsoleWithoutItsTableOrInAnotherCodePageHasTheSameCases() {
        assertCasesOfJson(write("cut.txt", CONSOLE.substring(0, CONSOLE.indexOf("# Run complete"))));
        assertCasesOfJson(Fixtures.write(folder.resolve("latin.txt"), CONSOLE.getBytes(ISO_8859_1)));
    }

    @Test
    void theExportsOfALaunchAreOneRunWhicheverComesFirst() {
        TestLake lake = new TestLake(folder.resolve("lake"));
        lake.ingest(LAUNCH.resolve("launch-de.text.zst"));
        lake.ingest(LAUNCH);

        assertThat(lake.row("SELECT count(DISTINCT run_id), count(*), bool_and(is_recomputed) FROM benchmarks"))
                .isEqualTo("1|3|true");
    }

    @Test
    void pastedSyntheticTablesAreARunEach() {
        TestLake lake = new TestLake(folder.resolve("lake"));
        lake.ingest(write("notes.md", """
                Before:
                > Benchmark  (text)  Mode  Cnt   Score   Error  Units
                > A.b           x y  avgt    5  12.500 ± 0.100  ns/op
                > A.c           N/A    ss       ≈ 10⁻⁴           s/op
                After:
                Benchmark (text) Mode Cnt Score Error Units
                A.b z avgt 5 11,250 ? 0,200 ns/op
                A.c z avgt 5 11,2"""));

        assertThat(lake.rows("""
                SELECT member, status, benchmark, params['text'], n, mean, error
                FROM benchmarks JOIN files USING (run_id) ORDER BY ALL"""))
                .containsExactly(
                        "process 1|ok|A.b|x y|5|12.5|0.1",
                        "process 1|ok|A.c|null|1|null|null",
                        "process 2|partial|A.b|z|5|11.25|0.2");
    }
}
