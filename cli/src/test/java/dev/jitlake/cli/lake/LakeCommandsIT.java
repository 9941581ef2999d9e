package dev.jitlake.cli.lake;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.jitlake.cli.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code jitlake lake}, over two real logs. The first has 79 compilations, and the second none by C1. */
class LakeCommandsIT {
    private static final String BY_C1 = "SELECT count(*) FROM compilations WHERE status = 'ok' AND compiler = 'c1'";

    @TempDir
    Path folder;

    private Shell jitlake;

    @BeforeEach
    void twoRuns() {
        jitlake = new Shell(folder.resolve("lake"));
        jitlake.ok("ingest", Shell.hotspot("c1only-17.log"), "--label", "jit=c1");
        jitlake.ok("ingest", Shell.hotspot("c2only-25.log"), "--label", "jit=c2");
    }

    @Test
    void aTaggedFigureOutlivesADropAndAVacuum() {
        jitlake.ok("lake", "tag", "paper");
        assertThat(jitlake.ok("lake", "compact").err()).startsWith("Merged ");
        String id = jitlake.rows("SELECT run_id FROM runs", "--where", "jit=c1");
        assertThat(jitlake.ok("lake", "drop", "--where", "jit=c1").out()).isEqualTo(id + "\n");
        jitlake.ok("lake", "vacuum", "--grace", "0s");

        assertThat(jitlake.rows(BY_C1)).isEqualTo("0");
        assertThat(jitlake.rows(BY_C1, "--at", "paper")).isEqualTo("79");
        assertThat(jitlake.ok("run", "overview", "--at", "1").out()).contains("c1");
        assertThat(jitlake.ok("tree", "Zoo::twice", "--at", "1").out()).contains("Zoo::mid");
        assertThat(jitlake.ok("report", "--at", "1", "--out", folder.resolve("r.html"))
                        .out())
                .startsWith("1 run, 79 compilations");
        assertThat(jitlake.run("sql", BY_C1, "--at", "4").err()).contains("a vacuum has given up its files");
        assertThat(jitlake.ok("lake", "status").out())
                .contains("at commit 6: 1 run in", "1 dropped", "paper", "vacuum");
        assertThat(jitlake.ok("lake", "verify").out()).startsWith("Commit 6 is sound");
    }

    @Test
    void labelsChangeAndADropIsUndone() {
        jitlake.ok("lake", "label", "note=it's a=b", "--remove", "jit", "--where", "jit=c1");
        jitlake.ok("lake", "drop", "--older-than", "0s");
        assertThat(jitlake.rows("SELECT count(*) FROM runs")).isEqualTo("0");

        assertThat(jitlake.ok("lake", "drop", "--undo", "--where", "note=it's a=b")
                        .err())
                .isEqualTo("Restored 1 run\n");

        assertThat(jitlake.rows("SELECT cardinality(labels), labels['note'] FROM runs"))
                .isEqualTo("1,it's a=b");
        JsonObject status = JsonParser.parseString(
                        jitlake.ok("lake", "status", "--format", "json").out())
                .getAsJsonObject();
        assertThat(status.get("dropped_runs").getAsInt()).isEqualTo(1);
        assertThat(status.getAsJsonObject("tables")
                        .getAsJsonObject("inlines")
                        .get("rows")
                        .getAsString())
                .isEqualTo(jitlake.rows("SELECT count(*) FROM inlines"));
    }

    @Test
    void anyCommandMendsATablesFolder() throws IOException {
        Path link = jitlake.lake().resolve("inlines").toFile().listFiles()[0].toPath();
        Files.delete(link);

        assertThat(jitlake.ok("lake", "status").err()).isEmpty();

        assertThat(link).exists();
    }

    @Test
    void verifyNamesADamagedFile() throws IOException {
        Path file = jitlake.lake().resolve("inlines").toFile().listFiles()[0].toPath();
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length / 3] ^= 1;
        Files.write(file, bytes);

        Shell.Outcome outcome = jitlake.run("lake", "verify");

        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.out()).contains("1 problem", file.getFileName() + ": the file is damaged");
    }

    @Test
    void aMistakeChangesNothing() {
        for (String line : List.of(
                "drop",
                "drop --where jit=c3",
                "drop --older-than 6m",
                "drop --undo",
                "label a=b",
                "label runtime=x --all",
                "tag 12",
                "tag --delete none",
                "status --at 9")) {
            assertThat(jitlake.run((Object[]) ("lake " + line).split(" ")).status())
                    .as(line)
                    .isEqualTo(2);
        }
        assertThat(jitlake.ok("lake", "status").out()).contains("at commit 2: 2 runs");
        for (String task : List.of("status", "verify", "compact", "vacuum", "views")) {
            assertThat(new Shell(folder.resolve("none")).run("lake", task).err())
                    .contains("there is no lake at");
        }
        assertThat(folder.resolve("none")).doesNotExist();
    }
}
