package dev.jitlake.cli;

import static org.assertj.core.api.Assertions.assertThat;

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
class FormatOneTest {
    private static final String RUNS = "SELECT labels['name'] FROM runs ORDER BY 1";
    private static final String C1_ONLY =
            "SELECT count(*) FROM compilations_named WHERE status = 'ok' AND labels['name'] = 'c1only'";

    @TempDir
    Path folder;

    private Shell jitlake;

    @BeforeEach
    void copy() throws IOException {
        jitlake = new Shell(folder.resolve("lake"));
        Path fixture = Shell.HOME.resolve("fixtures/lake-format-1");
        try (Stream<Path> files = Files.walk(fixture)) {
            for (Path file : files.toList()) {
                Files.copy(file, jitlake.lake().resolve(fixture.relativize(file)));
            }
        }
    }

    @Test
    void itIsSoundAndAnswersAtEveryAge() {
        assertThat(jitlake.ok("lake", "verify").out()).startsWith("Commit 52 is sound");
        assertThat(jitlake.rows(RUNS)).isEqualTo("c1only\nshapes");
        assertThat(jitlake.rows(C1_ONLY)).isEqualTo("79");
        assertThat(jitlake.rows(RUNS, "--at", "first")).isEqualTo("c1only");
        assertThat(jitlake.run("sql", RUNS, "--at", "2").err()).contains("a vacuum has given up");
        assertThat(jitlake.ok("report", "--out", folder.resolve("report.html")).out())
                .startsWith("2 runs");
    }

    @Test
    void itKnowsItsFilesAndTakesNewOnes() {
        jitlake.ok("ingest", Shell.hotspot("c1only-17.log"), Shell.hotspot("c2only-25.log"));
        assertThat(jitlake.rows(RUNS)).isEqualTo("c1only\nshapes");

        jitlake.ok("lake", "drop", "--undo", "--where", "name=c2only");
        jitlake.ok("ingest", Shell.hotspot("zoo-8.log"), "--label", "name=zoo");
        assertThat(jitlake.rows(RUNS)).isEqualTo("c1only\nc2only\nshapes\nzoo");
        assertThat(jitlake.rows("SELECT count(*) FROM files WHERE message LIKE '%dropped%'"))
                .isEqualTo("0");

        String digest = Stream.of(Table.values())
                .map(table -> "(SELECT sum(hash(t)) FROM " + table.sqlName() + " t)")
                .collect(Collectors.joining(", ", "SELECT ", ""));
        String before = jitlake.rows(digest);
        assertThat(jitlake.ok("lake", "compact").err()).startsWith("Merged");
        jitlake.ok("lake", "vacuum", "--grace", "0s");
        assertThat(jitlake.rows(digest)).isEqualTo(before);
        jitlake.ok("lake", "verify");
    }
}
