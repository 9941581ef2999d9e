package dev.jitlake.cli.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.cli.CaptureRig;
import dev.jitlake.cli.CaptureRig.Ended;
import dev.jitlake.cli.Main;
import dev.jitlake.ingest.ClusterProvider;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands that ask questions, over a real log with 79 compilations. */
class QueryCommandsIT {
    @TempDir
    static Path folder;

    private record Outcome(int status, String out, String err) {}

    private static Outcome jitlake(String... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String[] all = Stream.concat(
                        Stream.of(args),
                        Stream.of("--lake", folder.resolve("lake").toString()))
                .toArray(String[]::new);
        return new Outcome(
                Main.run(null, new PrintWriter(out), new PrintWriter(err), all), out.toString(), err.toString());
    }

    @BeforeAll
    static void ingest() {
        Path log = Path.of(System.getProperty("jitlake.home"), "fixtures/hotspot/c1only-17.log.zst");
        assertThat(jitlake("ingest", log.toString(), "--label", "os=linux").status())
                .isZero();
    }

    @Test
    void rowsGoToStandardOutputAndNotesToStandardError() {
        Outcome phases = jitlake("run", "phases", "--format", "json", "--where", "os=linux");
        assertThat(phases.status()).isZero();
        assertThat(phases.out()).isEqualTo("[]\n");
        assertThat(phases.err()).startsWith("note: No rows.").contains("jit.jfc");
    }

    @Test
    void aFilesNameChoosesItsFormat() {
        Path parquet = folder.resolve("new/ok.parquet");
        Path csv = folder.resolve("n.csv");
        jitlake("sql", "SELECT * FROM compilations_named WHERE status = 'ok';", "--out", parquet.toString());
        jitlake("sql", "SELECT count(*) AS n FROM '" + parquet + "'", "--out", csv.toString());
        assertThat(csv).hasContent("n\n79\n");
    }

    @Test
    void columnsAreChosenInEveryFormat() {
        Path parquet = folder.resolve("some.parquet");
        jitlake("run", "overview", "--columns", "tier,compiler,configuration", "--out", parquet.toString());

        assertThat(jitlake("sql", "FROM '" + parquet + "' LIMIT 1", "--format=csv")
                        .out())
                .startsWith("tier,compiler,configuration\n1,c1,");
        assertThat(jitlake("sql", "SELECT 1 a, 2 b", "--columns=b", "--format=json")
                        .out())
                .isEqualTo("[\n{\"b\":2}\n]\n");
        Outcome unknown = jitlake("run", "overview", "--columns", "teir", "--out", parquet.toString());
        assertThat(unknown.status()).isEqualTo(2);
        assertThat(unknown.err()).contains("did you mean tier?", "runtime, ");
    }

    @Test
    void mistakesEndWithAMessageAndTheirStatus() {
        Outcome wrongSql = jitlake("sql", "SELECT \"no\u001b\" FROM runs");
        assertThat(wrongSql.status()).isEqualTo(1);
        assertThat(wrongSql.err()).startsWith("jitlake: Binder Error").doesNotContain("\tat ", "\u001b");
        assertThat(jitlake("sql").status()).isEqualTo(2);
        assertThat(jitlake("run", "overview", "--where", "os=mac").status()).isEqualTo(2);
        assertThat(jitlake("run", "overview", "--param", "regime=some").status())
                .isEqualTo(2);
        assertThat(jitlake("tree", "No::such").status()).isEqualTo(1);
    }

    @Test
    void aMisspeltNameGetsTheRightOne() {
        assertThat(jitlake("sql", "FROM runs JOIN compilation USING (run_id)").err())
                .contains("did you mean compilations?", "LINE 1: FROM runs JOIN compilation USING");
        assertThat(jitlake("run", "hot-methods", "--param", "tpo=1").err()).endsWith("did you mean top?\n");
        assertThat(jitlake("run", "overview", "--param", "regime=forcd").err()).endsWith("did you mean forced?\n");
        assertThat(jitlake("run", "overview", "--where", "runtmie=x").err()).endsWith("did you mean runtime?\n");
        assertThat(jitlake("run", "overview", "--where", "os=linx").err()).endsWith("did you mean linux?\n");
    }

    @Test
    void theSchemaHasEveryColumnThatALakeHas() throws IOException {
        Path schema = Files.writeString(
                folder.resolve("schema.csv"),
                CaptureRig.jitlake("schema", "--format", "csv").out());
        String unexplained = "SELECT table_name, column_name FROM information_schema.columns"
                + " WHERE NOT starts_with(table_name, 'lake_') AND NOT starts_with(table_name, 'unfiltered_')"
                + " EXCEPT SELECT \"table\", \"column\" FROM '" + schema + "' WHERE meaning <> ''";
        assertThat(jitlake("sql", unexplained, "--format", "csv").out())
                .isEqualTo("table_name,column_name\njob_settings,regime\n");
    }

    @Test
    void onlyTablesTakeHumanUnits() {
        String query = "SELECT 1500 AS time_ns";
        assertThat(jitlake("sql", query, "--units", "human").out()).contains("1.5 µs");
        assertThat(jitlake("sql", query, "--units", "human", "--format", "csv").status())
                .isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--help",
                "completion",
                "jobs",
                "schema runs",
                "run phases",
                "run phases --format json",
                "tree * --limit 1",
                "lake status",
                "lake verify",
                "lake views"
            })
    void aClosedPipeEndsACommandInSilence(String line) throws IOException {
        Stream<String> lake =
                Stream.of("--lake=" + folder.resolve("lake")).limit(line.matches("completion|jobs|schema.*") ? 0 : 1);

        assertThat(CaptureRig.intoClosedPipe(
                        Stream.concat(Stream.of(line.split(" ")), lake).toArray()))
                .isEqualTo(new Ended(1, "", ""));
    }

    @Test
    void aReportIsWrittenInSilenceThoughNobodyReadsItsFindings() throws IOException {
        Path page = folder.resolve("unread.html");

        assertThat(CaptureRig.intoClosedPipe("report", "--lake", folder.resolve("lake"), "--out", page))
                .isEqualTo(new Ended(1, "", ""));
        assertThat(page).isNotEmptyFile();
    }

    @Test
    void aQueryMayOpenWithAComment() {
        assertThat(jitlake("sql", "-- n=1\nSELECT 1 AS n", "--format", "csv").out())
                .isEqualTo("n\n1\n");
    }

    @Test
    void anEmptyNameIsNoLake() {
        Ended ended = CaptureRig.jitlake("lake", "status", "--lake", "");

        assertThat(ended.status()).isEqualTo(2);
        assertThat(ended.err()).contains("is empty");
    }

    @Test
    void aFullHeapGetsAdviceAndNoStackTrace() {
        ClusterProvider full = (ClusterProvider) Proxy.newProxyInstance(
                ClusterProvider.class.getClassLoader(),
                new Class<?>[] {ClusterProvider.class},
                (self, method, arguments) -> {
                    throw new OutOfMemoryError();
                });
        StringWriter err = new StringWriter();

        assertThat(Main.run(full, new PrintWriter(new StringWriter()), new PrintWriter(err), "report"))
                .isEqualTo(1);
        assertThat(err.toString()).startsWith("jitlake: out of memory").hasLineCount(1);
    }

    @Test
    void aTreeIsDrawnOrListed() {
        assertThat(jitlake("tree", "Zoo::twice").out()).contains("└─ @7 Zoo::mid");
        assertThat(jitlake("tree", "Zoo::twice", "--format", "csv").out()).contains(",7,Zoo::mid,");
    }

    @Test
    void theReportPrintsItsFindings() {
        Path page = folder.resolve("report.html");
        assertThat(jitlake("report", "--out", page.toString()).out()).startsWith("1 run, 79 compilations");
        assertThat(page).content().contains("HotSpot C1, tier 1");
    }
}
