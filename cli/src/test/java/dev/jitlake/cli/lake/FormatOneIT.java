package dev.jitlake.cli.lake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.cli.Shell;
import dev.jitlake.lake.Lake;
import dev.jitlake.schemas.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every version must pass this with the stored lake as it is. fixtures/README.md tells its history. */
class FormatOneIT {
    private static final Path FIXTURES = Shell.HOME.resolve("fixtures");
    private static final String RUNS =
            "SELECT labels['name'] FROM runs WHERE labels['name'] IN ('c1only', 'c2only', 'shapes', 'new') ORDER BY 1";
    private static final String C1_ONLY =
            "SELECT count(*) FROM compilations_named WHERE status = 'ok' AND labels['name'] = 'c1only'";
    private static final String DIGEST = Stream.of(Table.values())
            .map(table -> "(SELECT sum(hash(t)) FROM " + table.sqlName() + " t)")
            .collect(Collectors.joining(", ", "SELECT ", ""));

    @TempDir
    Path folder;

    private Shell jitlake;

    @BeforeEach
    void copy() throws IOException {
        jitlake = new Shell(folder.resolve("lake"));
        Path fixture = FIXTURES.resolve("lake-format-1");
        try (Stream<Path> files = Files.walk(fixture)) {
            for (Path file : files.toList()) {
                Files.copy(file, jitlake.lake().resolve(fixture.relativize(file)));
            }
        }
    }

    private void hasTheRowsThatItsWriterRead(String at) throws IOException {
        assertThat(jitlake.ok("sql", "--file", FIXTURES.resolve("lake-format-1.sql"), "--format", "csv", "--at", at)
                        .out())
                .isEqualToNormalizingNewlines(Files.readString(FIXTURES.resolve("lake-format-1.csv")));
    }

    @Test
    void itIsSoundAndAnswersAtEveryAge() throws IOException {
        assertThat(jitlake.ok("lake", "verify").out()).startsWith("Commit 63 is sound");
        hasTheRowsThatItsWriterRead("63");
        String zoo = "SELECT instrumentation FROM runs WHERE labels['name'] = 'zoo'";
        assertThat(jitlake.rows(zoo)).isEqualTo("log+jfr");
        assertThat(jitlake.rows(zoo, "--at", "log-only")).isEqualTo("log");
        assertThat(jitlake.rows(RUNS)).isEqualTo("c1only\nshapes");
        assertThat(jitlake.rows(C1_ONLY)).isEqualTo("79");
        assertThat(jitlake.rows(RUNS, "--at", "first")).isEqualTo("c1only");
        assertThat(jitlake.run("sql", RUNS, "--at", "2").err()).contains("a vacuum has given up");
        assertThat(jitlake.ok("report", "--out", folder.resolve("report.html")).out())
                .startsWith("18 runs"); // Without the JITServer, whose client has its compilations.
        assertThat(jitlake.lake().resolve("delta"))
                .as("reading migrates nothing")
                .doesNotExist();
    }

    @Test
    void itsRunsAreNoRepeatsOfNewerOnesAndJobsSayWhy() {
        jitlake.ok("ingest", Shell.hotspot("zoo-17.log"), "--label", "name=new");

        String names = "SELECT configuration FROM run_configurations ORDER BY 1";
        assertThat(jitlake.rows(names, "--where", "name=killed", "--where", "name=new"))
                .isEqualTo("CompileCommand=exclude Zoo::step\nlake_format=1");
        assertThat(jitlake.ok("run", "overview", "--where", "name=killed").err())
                .contains("The first release stored 1 run,", "--refresh");
        assertThat(jitlake.ok("run", "overview", "--where", "name=new").err()).doesNotContain("--refresh");
    }

    /** Of the 362 calls that the log accepts, four are of a StringBuilder chain that C2 replaced. */
    @Test
    void aRefreshCorrectsItsRunsAndKeepsTheirLabels() throws IOException {
        String inlines = "SELECT count(*) FROM inlines WHERE outcome = 'inlined'";
        Object[] files = {Shell.hotspot("zoo-8.log"), Shell.hotspot("zoo-8.jfr")};
        jitlake.ok("ingest", files[0], files[1]);
        assertThat(jitlake.rows(inlines, "--where", "name=zoo")).isEqualTo("362");

        jitlake.ok("ingest", "--refresh", files[0], files[1]);
        assertThat(jitlake.rows(inlines, "--where", "name=zoo")).isEqualTo("358");
        assertThat(jitlake.rows("SELECT sum(inline_count) FROM compilations", "--where", "name=zoo"))
                .isEqualTo("358");
        hasTheRowsThatItsWriterRead("63");
    }

    @Test
    void aCompactionMigratesIt() throws IOException {
        jitlake.ok("lake", "compact");

        hasTheRowsThatItsWriterRead(
                Long.toString(Lake.at(jitlake.lake()).snapshot().version()));
        hasTheRowsThatItsWriterRead("63");
        eachFolderHasItsTablesRowsAndColumns();
        jitlake.ok("lake", "vacuum", "--grace", "0s");
        hasTheRowsThatItsWriterRead("wide");
        jitlake.ok("lake", "verify");
    }

    /** Without {@code union_by_name}, which pandas and Polars lack too. */
    private void eachFolderHasItsTablesRowsAndColumns() {
        String folders = Stream.of(Table.values())
                .map(table ->
                        "(SELECT sum(hash(t)) FROM '%s/%s/**/*.parquet' t)".formatted(jitlake.lake(), table.sqlName()))
                .collect(Collectors.joining(", ", "SELECT ", ""));
        assertThat(jitlake.rows(folders)).isEqualTo(jitlake.rows(DIGEST));
    }

    @Test
    void itKnowsItsFilesAndTakesNewOnes() {
        jitlake.ok("ingest", Shell.hotspot("c1only-17.log"), Shell.hotspot("c2only-25.log"));
        assertThat(jitlake.rows(RUNS)).isEqualTo("c1only\nshapes");

        jitlake.ok("lake", "drop", "--undo", "--where", "name=c2only");
        jitlake.ok("ingest", Shell.hotspot("zoo-17.log"), "--label", "name=new");
        assertThat(jitlake.rows(RUNS)).isEqualTo("c1only\nc2only\nnew\nshapes");
        assertThat(jitlake.rows("SELECT count(*) FROM files WHERE message LIKE '%dropped%' AND path LIKE '%c2only%'"))
                .isEqualTo("0");

        String before = jitlake.rows(DIGEST);
        eachFolderHasItsTablesRowsAndColumns();
        assertThat(jitlake.ok("lake", "compact").err()).startsWith("Merged");
        jitlake.ok("lake", "vacuum", "--grace", "0s");
        assertThat(jitlake.rows(DIGEST)).isEqualTo(before);
        jitlake.ok("lake", "verify");
    }
}
