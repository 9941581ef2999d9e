package dev.jitlake.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Real processes that get SIGTERM while they have temporary files. */
@EnabledOnOs(OS.LINUX)
@Timeout(180)
@Tag("slow")
class SignalIT {
    private static final int TERMINATED = 143;

    @TempDir
    Path folder;

    private Path temporary;
    private Shell jitlake;

    @BeforeEach
    void begin() throws IOException {
        temporary = Files.createDirectory(folder.resolve("tmp"));
        jitlake = new Shell(folder.resolve("lake"));
    }

    /** Starts a command, and ends it as soon as some file has appeared in a folder. */
    private void terminate(Path watched, Predicate<File> isThere, Object... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                System.getProperty("java.home") + "/bin/java",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + temporary,
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        Stream.concat(Stream.of(arguments), Stream.of("--lake", jitlake.lake()))
                .forEach(argument -> command.add(argument.toString()));
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectOutput(Redirect.DISCARD).redirectError(Redirect.DISCARD);
        builder.environment().put("JITLAKE_QUERY_MEMORY", "100MB");
        Process process = builder.start();
        try {
            while (process.isAlive() && !holds(watched.toFile(), isThere)) {
                Thread.sleep(2);
            }
            process.destroy();
            assertThat(process.waitFor()).isEqualTo(TERMINATED);
        } finally {
            process.destroyForcibly();
        }
        assertThat(temporary).isEmptyDirectory();
    }

    private static boolean holds(File file, Predicate<File> isThere) {
        File[] inside = file.listFiles();
        return inside == null ? isThere.test(file) : Stream.of(inside).anyMatch(each -> holds(each, isThere));
    }

    @Test
    void aNightLeavesNoMemberNoHalfOfAPartAndNoSuccess() throws Exception {
        Path archive = folder.resolve("traces.zip");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive))) {
            for (String log : List.of("javac-17.log", "javac-25.log")) {
                zip.putNextEntry(new ZipEntry(log + ".zst"));
                Files.copy(Shell.hotspot(log), zip);
            }
        }
        Path results = Files.createDirectory(folder.resolve("results"));
        Files.writeString(results.resolve("summary.json"), "{\"status\": \"ok\"}");

        terminate(jitlake.lake(), file -> file.getName().endsWith(".parquet"), "nightly", archive, "--out", results);

        assertThat(results.resolve("summary.json")).content().contains("\"status\": \"running\"");
        assertThat(holds(jitlake.lake().toFile(), File::isFile)).isFalse();
    }

    @Test
    void aQueryLeavesNoSpilledRowsAndNoHalfOfItsOutput() throws Exception {
        jitlake.ok("ingest", Shell.hotspot("c1only-17.log"));
        Path out = Files.createDirectory(folder.resolve("out")).resolve("rows.parquet");
        Files.writeString(out, "earlier");

        terminate(
                temporary,
                file -> file.getName().startsWith("duckdb_temp"),
                "sql",
                "SELECT * FROM range(1e9::BIGINT) ORDER BY hash(range)",
                "--out",
                out);

        assertThat(out.getParent().toFile().list()).containsExactly("rows.parquet");
        assertThat(out).hasContent("earlier");
    }
}
