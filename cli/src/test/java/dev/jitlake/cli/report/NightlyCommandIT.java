package dev.jitlake.cli.report;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdInputStream;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.jitlake.cli.Shell;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The first log has 79 compilations. */
@Tag("slow")
class NightlyCommandIT {
    @TempDir
    Path folder;

    private Shell jitlake;
    private Path in;
    private Path dated;
    private Path count;

    @BeforeEach
    void oneLog() throws IOException {
        jitlake = new Shell(folder.resolve("lake"));
        in = folder.resolve("in");
        dated = folder.resolve("out/date=2027-01-02");
        count = Files.writeString(
                folder.resolve("count.sql"), "SELECT count(*) AS n FROM compilations WHERE status = 'ok'");
        arrive("c1only-17.log", "build=1");
    }

    private void arrive(String trace, String labelFolder) throws IOException {
        Files.copy(
                Shell.hotspot(trace),
                Files.createDirectories(in.resolve(labelFolder)).resolve(trace));
    }

    private Shell.Outcome start(Object... options) {
        return jitlake.run(Stream.concat(
                        Stream.of("nightly", in, "--out", dated.getParent(), "--date", "2027-01-02"),
                        Stream.of(options))
                .toArray());
    }

    private JsonObject night(int exitStatus, String status, Object... options) throws IOException {
        Shell.Outcome outcome = start(options);
        assertThat(outcome.status()).as(outcome.err()).isEqualTo(exitStatus);
        assertThat(dated.resolveSibling("summary.json")).hasSameTextualContentAs(dated.resolve("summary.json"));
        JsonObject summary = JsonParser.parseString(Files.readString(dated.resolve("summary.json")))
                .getAsJsonObject();
        assertThat(summary.get("status").getAsString()).isEqualTo(status);
        assertThat(summary.get("exit_status").getAsInt()).isEqualTo(exitStatus);
        return summary;
    }

    @Test
    void aNightLeavesDatedResultsAndASummary() throws IOException {
        JsonObject summary =
                night(0, "ok", "--job", count, "--job", "costliest-callees", "--param", "costliest-callees.top=3");

        assertThat(summary.get("commit").getAsInt()).isEqualTo(1);
        assertThat(summary.getAsJsonObject("ingest").get("runs_added").getAsInt())
                .isEqualTo(1);
        assertThat(summary.getAsJsonArray("jobs")
                        .get(1)
                        .getAsJsonObject()
                        .get("rows")
                        .getAsInt())
                .isEqualTo(3);
        assertThat(jitlake.rows("SELECT date, n FROM read_parquet('" + folder + "/out/*/count.parquet')"))
                .isEqualTo("2027-01-02,79");
        assertThat(dated.resolve("report.html")).content().contains("HotSpot C1, tier 1");
    }

    @Test
    void aRejectedFileAndAFailedJobStopNothingElse() throws IOException {
        Files.writeString(in.resolve("bad.jfr"), "FLR\0" + "x".repeat(200));
        JsonObject first = night(3, "files_rejected", "--job", count, "--format", "csv", "--compact");
        assertThat(first.getAsJsonObject("ingest").get("faults").toString()).contains("bad.jfr", "\"new\":true");
        assertThat(dated.resolve("count.csv")).hasContent("n\n79\n");

        Files.writeString(count, "SELECT misspelt FROM runs");
        JsonObject second = night(1, "failed", "--job", count, "--job", "overview", "--format", "csv");

        assertThat(second.getAsJsonObject("ingest").get("faults").toString()).contains("\"new\":false");
        assertThat(second.get("errors").toString()).contains("job count", "misspelt");
        assertThat(dated.toFile().list()).containsExactlyInAnyOrder("overview.csv", "report.html", "summary.json");
    }

    @Test
    void aGateThatDoesNotHoldHasItsOwnStatus() throws IOException {
        arrive("bulk-25-xcomp-35.log", "build=2");
        arrive("bulk-25-xcomp-70.log", "build=3");

        JsonObject summary =
                night(4, "gate_failed", "--job", "diff", "--base", "build=2", "--head", "build=3", "--fail-on-diff");

        assertThat(summary.getAsJsonObject("gate").get("failures").toString()).contains("changed in size");
        assertThat(dated.resolve("diff.parquet")).exists();
    }

    @Test
    void theFirstNightHasNothingToCompareAndSucceedsButNotForEver() throws IOException {
        Object[] line = {
            "--job=diff", "--job=trend", "--base=date=previous", "--head=date=latest", "--fail-over=code_bytes=5"
        };
        JsonObject summary = night(0, "ok", line);

        assertThat(summary.get("notes").getAsString()).startsWith("Nothing to compare: there is no date=previous yet");
        assertThat(summary.get("gate").isJsonNull()).isTrue();
        assertThat(dated.toFile().list()).containsExactlyInAnyOrder("trend.parquet", "report.html", "summary.json");

        // Those sides are a gate's default.
        Shell.Outcome later =
                jitlake.run("nightly", in, "--out", dated.getParent(), "--date=9999-01-01", "--fail-over=code_bytes=5");
        assertThat(later.status()).isEqualTo(4);
        assertThat(later.err()).containsOnlyOnce("Nothing to compare").contains("No run came on 9999-01-01");
    }

    @Test
    void aMistakeInTheOptionsIsRefusedBeforeTheIngest() {
        assertThat(start("--job", "overveiw").status()).isEqualTo(2);
        assertThat(start("--job", "overview", "--param", "overview.top=1").status())
                .isEqualTo(2);
        assertThat(start("--job", "overview", "--param", "regime=all").status()).isEqualTo(2);
        assertThat(start("--job", "diff").status()).isEqualTo(2);
        assertThat(start("--classpath", folder.resolve("absent.jar")).status()).isEqualTo(2);
        assertThat(start("--assemblies", folder.resolve("absent")).status()).isEqualTo(2);
        assertThat(start("--base", "old", "--head", "new").status()).isEqualTo(2);
        assertThat(start("hdfs:///traces").status()).isEqualTo(2);
        assertThat(jitlake.lake()).doesNotExist();
        assertThat(dated.getParent()).doesNotExist();
    }

    @Test
    void aWrongOptionOrASummaryThatCannotBeWrittenLeavesNoSuccess() throws IOException {
        Path latest = dated.resolveSibling("summary.json");
        Files.createDirectories(dated);
        Files.writeString(latest, "{\"status\": \"ok\"}");
        assertThat(start("--job", "overveiw").status()).isEqualTo(2);
        assertThat(latest).doesNotExist();

        Files.writeString(dated.resolve("summary.json"), "{\"status\": \"ok\"}");
        Files.createDirectory(latest);
        assertThat(start().status()).isEqualTo(1);
        assertThat(dated).isEmptyDirectory();
    }

    /** The log that is cut in the middle grows on the second night, and its run is replaced. */
    @Test
    void thePagesHistoryHasEachRunUnderTheNightThatAddedIt() throws IOException {
        byte[] second = uncompressed("c2only-25.log");
        Path growing = Files.write(in.resolve("growing.log"), Arrays.copyOf(second, second.length / 2));
        night(0, "ok");
        Files.write(growing, second);
        arrive("zoo-8.log", "build=2");
        arrive("zoo-11.log", "date=mine");

        Shell.Outcome next = jitlake.ok("nightly", in, "--out", dated.getParent(), "--date", "2027-01-03");

        assertThat(next.err()).contains("(and replaced 1)").doesNotContain("label");
        String query = Pattern.compile("(?s)```sql\n(.*?)```")
                .matcher(Files.readString(Shell.HOME.resolve("docs/cluster.md")))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
        Path totals = Files.writeString(
                in.resolveSibling("totals.sql"),
                "SELECT date, sum(compilations) FROM (" + query + ") GROUP BY date ORDER BY date");
        assertThat(jitlake.ok("run", totals, "--param", "regime=all", "--format", "csv")
                        .out()
                        .lines()
                        .skip(1))
                .containsExactly(
                        "2027-01-02," + (79 + successes("c2only-25.log")),
                        "2027-01-03," + successes("zoo-8.log"),
                        "mine," + successes("zoo-11.log"));
    }

    private static byte[] uncompressed(String log) throws IOException {
        try (InputStream in = new ZstdInputStream(Files.newInputStream(Shell.hotspot(log)))) {
            return in.readAllBytes();
        }
    }

    private static long successes(String log) throws IOException {
        return new String(uncompressed(log), ISO_8859_1)
                .lines()
                .filter(line -> line.startsWith("<task_done success='1'"))
                .count();
    }

    @Test
    void runsThatHaveNotArrivedFailTheNightAfterItsIngest() throws IOException {
        JsonObject summary = night(1, "failed", "--where", "build=2");

        assertThat(summary.getAsJsonObject("ingest").get("runs_added").getAsInt())
                .isEqualTo(1);
        assertThat(summary.get("errors").toString()).contains("no run has build=2");
    }

    @Test
    void afterAFailedIngestThereAreNoResults() throws IOException {
        jitlake.ok("ingest", in);
        in = folder.resolve("unmounted");

        assertThat(night(1, "failed", "--job", count).get("errors").toString()).contains("unmounted: no such file");
        assertThat(dated.toFile().list()).containsExactly("summary.json");
        assertThat(start("--verbose").err()).contains("\tat dev.jitlake.");
    }
}
