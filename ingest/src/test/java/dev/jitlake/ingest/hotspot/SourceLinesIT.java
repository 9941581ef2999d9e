package dev.jitlake.ingest.hotspot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.Fixtures;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.ingest.IngestSummary;
import dev.jitlake.ingest.TestLake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The expected lines are read off {@code fixtures/hotspot/Zoo.java}. */
class SourceLinesIT {
    private static final String CALLS = "SELECT DISTINCT m.method_name, source_file, line FROM inlines i"
            + " JOIN methods m ON m.method_id = caller_id"
            + " LEFT JOIN source_lines l ON l.method_id = caller_id AND l.call_offset = i.call_offset"
            + " WHERE type_name = 'Zoo' AND method_name IN ('mid', 'mega', 'sizes') ORDER BY 1";
    private static final List<String> KNOWN = List.of("mega|Zoo.java|20", "mid|Zoo.java|16", "sizes|Zoo.java|34");
    private static final List<String> UNKNOWN = List.of("mega|null|null", "mid|null|null", "sizes|null|null");
    private static final String TRAPS = "SELECT DISTINCT method_name, source_file, line FROM deopts"
            + " JOIN methods USING (method_id) LEFT JOIN source_lines USING (method_id, call_offset)"
            + " WHERE full_name = 'Zoo::trap'";

    @TempDir
    static Path builds;

    @TempDir
    Path folder;

    private TestLake lake;

    @BeforeAll
    static void compileZoo() throws IOException {
        String source = Files.readString(Fixtures.HOTSPOT.resolve("Zoo.java"));
        compile("same", source);
        compile("commented", "// One more line.\n" + source);
        compile("edited", source.replace("return x * 31 + 7;", "\nreturn x * 31;"));
    }

    private static void compile(String build, String source) {
        Path file = Fixtures.write(builds.resolve(build).resolve("Zoo.java"), source);
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "--release", "8", "-Xlint:-options", file.toString()))
                .isZero();
    }

    @BeforeEach
    void openLake() {
        lake = new TestLake(folder.resolve("lake"));
    }

    private IngestSummary ingest(Path classes, Path... traces) {
        return lake.ingest(IngestOptions.defaults().withClasspath(List.of(classes.toString())), traces);
    }

    @Test
    void aLogGetsItsLinesAlsoInALaterIngestAndThroughAJarsClassPath() throws IOException {
        lake.ingest(Fixtures.path("zoo-17.log"));
        assertThat(lake.rows(CALLS)).isEqualTo(UNKNOWN);
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.CLASS_PATH, "missing.jar app.jar same/");
        new JarOutputStream(Files.newOutputStream(builds.resolve("app.jar")), manifest).close();

        ingest(builds.resolve("app.jar"), Fixtures.path("zoo-17.log"));

        assertThat(lake.rows(CALLS)).isEqualTo(KNOWN);
        assertThat(lake.rows(TRAPS)).containsExactly("trap|Zoo.java|35");
    }

    @Test
    void aTextFindsItsMethodsByNameAndLength() {
        ingest(builds.resolve("same"), Fixtures.HOME.resolve("fixtures/hotspot-text/xlog-17.txt.zst"));

        assertThat(lake.rows(CALLS)).isEqualTo(KNOWN);
    }

    @Test
    void oneChangedMethodTakesTheLinesOfItsWholeClass() {
        IngestSummary summary = ingest(builds.resolve("edited"), Fixtures.path("zoo-17.log"));

        assertThat(lake.rows(CALLS)).isEqualTo(UNKNOWN);
        assertThat(summary.files().get(0).message()).contains("such as Zoo: not the build that ran");
    }

    @Test
    void aRecordingsOwnLinesOverruleAClassWhoseLinesMoved() {
        ingest(builds.resolve("commented"), Fixtures.path("zoo-17.log"), Fixtures.path("zoo-17.jfr"));

        assertThat(lake.rows(TRAPS)).containsExactly("trap|null|35");
    }

    @Test
    void aCapturesClassesServeOnlyIfOlderThanTheRunOrNamedByTheUser() throws IOException {
        Path classes = Files.createDirectories(folder.resolve("classes"));
        Path file = Files.copy(builds.resolve("same/Zoo.class"), classes.resolve("Zoo.class"));
        Path log = Fixtures.write(folder.resolve("capture/zoo.log"), Fixtures.bytes("zoo-17.log"));
        Fixtures.write(
                log.resolveSibling("jitlake-manifest.json"), "{\"classpath\": [\"../classes\"], \"capture\": {}}");
        Files.setLastModifiedTime(file, FileTime.fromMillis(0));
        TestLake older = new TestLake(folder.resolve("older"));
        older.ingest(log);
        assertThat(older.rows(CALLS)).isEqualTo(KNOWN);

        long started = Long.parseLong(older.row("SELECT epoch_ms(started_at) FROM runs"));
        Files.setLastModifiedTime(file, FileTime.fromMillis(started + 60_000));
        assertThat(lake.ingest(log).files().get(0).message()).contains("written after the run began");
        assertThat(lake.rows(CALLS)).isEqualTo(UNKNOWN);

        ingest(classes, log);
        assertThat(lake.rows(CALLS)).isEqualTo(KNOWN);
    }
}
