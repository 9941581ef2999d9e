package dev.jitlake.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The first log has 79 compilations. */
class NightlyCommandTest {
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
