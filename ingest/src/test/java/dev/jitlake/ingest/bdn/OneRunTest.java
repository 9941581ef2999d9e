package dev.jitlake.ingest.bdn;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.IngestSummary;
import dev.jitlake.ingest.TestLake;
import dev.jitlake.schemas.FileStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which synthetic exports make one run. */
class OneRunTest {
    private static final String COUNTS = "SELECT count(DISTINCT run_id), count(*), sum(n) FROM benchmarks";
    private static final String TABLE = "| Method | Mean | Error |\n|--|--|--|\n| A | %s ns | %s ns |\n";

    @TempDir
    Path folder;

    private TestLake lake;

    @BeforeEach
    void openLake() {
        lake = new TestLake(folder.resolve("lake"));
    }

    @Test
    void allExportsGiveOneRunTogetherOrOneByOne() {
        lake.ingest(Stream.of(Carts.values()).map(export -> export.path).toArray(Path[]::new));
        assertThat(lake.row(COUNTS)).isEqualTo("1|5|114");
        assertThat(lake.row("SELECT benchmark, is_recomputed, methods_jitted, kind, runtime"
                        + " FROM benchmarks JOIN runs USING (run_id) WHERE case_id = 1"))
                .isEqualTo("Shop.Carts.Parse|true|1102|results|coreclr");

        TestLake stepwise = new TestLake(folder.resolve("stepwise"));
        for (int i = Carts.values().length - 1; i >= 0; i--) {
            stepwise.ingest(Carts.write(folder.resolve(i + "/renamed"), Carts.values()[i].text()));
        }
        assertThat(stepwise.digest()).isEqualTo(lake.digest());
    }

    @Test
    void aTableAddsTheCasesThatACutLogLacksAndThoseThatFailed() {
        String log = Carts.LOG.text();
        lake.ingest(Carts.write(folder.resolve("a.log"), log.substring(0, log.indexOf("[Size=10]"))));
        lake.ingest(Carts.MARKDOWN.path);
        assertThat(lake.rows("SELECT is_recomputed FROM benchmarks ORDER BY run_id, case_id"))
                .containsExactly("true", "true", "false", "false", "null");

        TestLake other = new TestLake(folder.resolve("other"));
        other.ingest(Carts.MEASUREMENTS.path, Carts.CSV.path);
        assertThat(other.row(COUNTS)).isEqualTo("1|5|114");
    }

    /** The log's lines from one case up to another. */
    private static String cases(String from, String to) {
        String log = Carts.LOG.text();
        return log.substring(log.indexOf("// Benchmark: Carts." + from), log.indexOf(to));
    }

    /** The case Parse, with its 15 iterations, as the only one of another class. */
    private static String otherClass() {
        return cases("Parse", "// Benchmark: Carts.Check").replace("Carts.Parse", "Lists.Sort");
    }

    @Test
    void theExportOfAClassCompletesALogThatEndsWithinIt() {
        Path log = Carts.write(
                folder.resolve("cut.log"),
                "// ***** BenchmarkRunner: Start   *****\n" + otherClass() + cases("Parse", "WorkloadResult   50"));
        lake.ingest(log, Carts.MARKDOWN.path, Carts.CSV.path);
        assertThat(lake.rows("SELECT benchmark, n, mean IS NOT NULL FROM benchmarks ORDER BY run_id, case_id"))
                .containsExactly(
                        "Shop.Lists.Sort|15|true",
                        "Shop.Carts.Parse|15|true",
                        "Shop.Carts.Check|null|true",
                        "Shop.Carts.Add \"items\"|null|true",
                        "Shop.Carts.Add \"items\"|null|true",
                        "Shop.Carts.Broken|null|false");

        for (List<Path> order : List.of(
                List.of(log, Carts.MARKDOWN.path, Carts.CSV.path), List.of(Carts.CSV.path, Carts.MARKDOWN.path, log))) {
            TestLake stepwise =
                    new TestLake(folder.resolve("first " + order.get(0).getFileName()));
            order.forEach(stepwise::ingest);
            assertThat(stepwise.digest()).isEqualTo(lake.digest());
        }
    }

    @Test
    void theExportOfAClassCompletesALogThatBeginsWithinIt() {
        String excerpt = cases("Check", "// ***** BenchmarkRunner: Finish") + otherClass();
        lake.ingest(Carts.write(folder.resolve("tail.log"), excerpt), Carts.MARKDOWN.path);
        assertThat(lake.row(COUNTS)).isEqualTo("1|6|114");
    }

    @Test
    void anExportOfAnotherRunCompletesNoLog() {
        lake.ingest(
                Carts.write(folder.resolve("cut.log"), otherClass() + cases("Parse", "// Benchmark: Carts.'Add")),
                Carts.write(folder.resolve("next.md"), Carts.MARKDOWN.text().replace("193,710,", "193,711,")));
        assertThat(lake.row(COUNTS)).isEqualTo("2|8|119");
    }

    @Test
    void logsThatOverlapCountACaseOnce() {
        String log = Carts.LOG.text();
        lake.ingest(Carts.write(folder.resolve("a.log"), otherClass() + cases("Parse", "// Benchmark: Carts.'Add")));
        lake.ingest(Carts.write(folder.resolve("b.log"), log.substring(log.indexOf("// Benchmark: Carts.Check"))));

        // The whole log has 114 results in 5 cases, and the other class 15.
        assertThat(lake.row(COUNTS)).isEqualTo("1|6|129");
        assertThat(lake.rows("SELECT method_name FROM benchmarks ORDER BY case_id"))
                .startsWith("Sort", "Parse", "Check");
    }

    @Test
    void aLogThatGrewReplacesItsRun() {
        String log = Carts.LOG.text();
        Path file = Carts.write(folder.resolve("a.log"), log.substring(0, log.indexOf("WorkloadResult   50")));
        assertThat(lake.ingest(file).count(FileStatus.PARTIAL)).isEqualTo(1);
        assertThat(lake.ingest(Carts.write(file, log)).runsReplaced()).isEqualTo(1);
        assertThat(lake.row(COUNTS)).isEqualTo("1|5|114");
    }

    @Test
    void theNextRunMayOverwriteTheExportsOfTheLast() throws IOException {
        Path file = Carts.write(folder.resolve("Carts-report-github.md"), Carts.MARKDOWN.text());
        lake.ingest(file);
        Files.delete(file);
        lake.ingest(Carts.write(folder.resolve("next.csv"), Carts.CSV.text().replace("123.0 ns", "123.1 ns")));
        assertThat(lake.row(COUNTS)).isEqualTo("2|10|null");

        IngestSummary late = lake.ingest(Carts.FULL_JSON.path);
        assertThat(late.files()).singleElement().matches(result -> result.status() == FileStatus.SKIPPED);
        assertThat(lake.row(COUNTS)).isEqualTo("2|10|null");
    }

    @Test
    void eachTableOfAPageIsARun() {
        String page = "# Before\n" + TABLE.formatted("12.50", "0.25")
                + "\nAfter:\n\n| a | b | c |\n|-|-|-|\n| 1 | 2 | 3 |\n\n" + TABLE.formatted("11.50", "0.25");
        lake.ingest(Carts.write(folder.resolve("README.md"), page));
        assertThat(lake.rows("SELECT member, mean FROM benchmarks JOIN files USING (run_id) ORDER BY 1"))
                .containsExactly("table 1|12.5", "table 2|11.5");
    }

    @Test
    void aTableThatFitsTwoRunsJoinsNeither() {
        IngestSummary summary = lake.ingest(
                Carts.write(folder.resolve("a.md"), TABLE.formatted("12.51", "0.251") + "| B | 1.00 ns | 0.100 ns |\n"),
                Carts.write(folder.resolve("b.md"), TABLE.formatted("12.49", "0.249") + "| B | 2.00 ns | 0.100 ns |\n"),
                Carts.write(folder.resolve("c.md"), TABLE.formatted("12.5", "0.25")));
        assertThat(summary.runsAdded()).isEqualTo(3);
        assertThat(summary.files().get(2).message()).contains("stays a run of its own", "a.md", "b.md");
    }
}
