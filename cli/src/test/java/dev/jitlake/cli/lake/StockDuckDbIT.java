package dev.jitlake.cli.lake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.cli.Shell;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The recipes of docs/lake.md, run by the DuckDB command that {@code -Dduckdb.cli} names. */
@EnabledIfSystemProperty(named = "duckdb.cli", matches = ".+")
class StockDuckDbIT {
    @TempDir
    static Path folder;

    private static Shell jitlake;

    /** Replaced parts are still on disk, so a reader that does not follow the log counts too much. */
    @BeforeAll
    static void aCompactedAndMovedLake() throws IOException {
        Shell first = new Shell(folder.resolve("first"));
        first.ok("ingest", Shell.hotspot("c1only-17.log"));
        first.ok("ingest", Shell.hotspot("c2only-25.log"), "--label", "unwanted=yes");
        first.ok("ingest", Shell.hotspot("zoo-17.log"));
        first.ok("ingest", Shell.hotspot("zoo-17.jfr"));
        first.ok("lake", "tag", "all");
        first.ok("lake", "drop", "--where", "unwanted=yes");
        first.ok("lake", "compact");
        jitlake = new Shell(Files.move(first.lake(), folder.resolve("it's os=moved")));
    }

    private static String duckDb(String script) throws IOException, InterruptedException {
        File input = Files.writeString(folder.resolve("input.sql"), script).toFile();
        String offline = "SET autoinstall_known_extensions = false";
        Process process = new ProcessBuilder(
                        System.getProperty("duckdb.cli"), "-bail", "-csv", "-noheader", "-cmd", offline)
                .directory(jitlake.lake().toFile())
                .redirectInput(input)
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output.replace("\r\n", "\n").strip();
    }

    @Test
    void theScriptOfLakeViews() throws IOException, InterruptedException {
        String query =
                "SELECT compiler, outcome, count(*), count(DISTINCT callee) FROM inlines_named GROUP BY ALL ORDER BY ALL;";
        String studied = "SELECT count(*) FROM studied_inlines;";

        assertThat(duckDb(jitlake.ok("lake", "views").out() + query + studied))
                .contains("c2,inlined,")
                .isEqualTo(jitlake.rows(query) + "\n" + jitlake.rows(studied));
        assertThat(duckDb(jitlake.ok("lake", "views", "--at", "1").out()
                        + "SELECT count(*) FROM compilations WHERE status = 'ok';"))
                .isEqualTo("79");
    }

    @Test
    void theQueryThatReadsTheLog() throws IOException, InterruptedException {
        String manual = Files.readString(Shell.HOME.resolve("docs/lake.md"));
        String recipe = manual.split("```sql\n", 2)[1].split("```", 2)[0];

        assertThat(duckDb(recipe))
                .contains("inlined,")
                .isEqualTo(jitlake.rows("SELECT outcome, count(*) FROM inlines GROUP BY 1 ORDER BY 1"));
    }
}
