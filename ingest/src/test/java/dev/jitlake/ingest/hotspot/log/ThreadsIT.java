package dev.jitlake.ingest.hotspot.log;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.Fixtures;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.ingest.TestLake;
import dev.jitlake.ingest.jvm.RunMethods;
import dev.jitlake.ingest.reader.IdleThreads;
import dev.jitlake.ingest.reader.Setting;
import dev.jitlake.ingest.reader.Source;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real logs give the same rows and messages on one thread, and with idle ones that read ahead. */
class ThreadsIT {
    @TempDir
    Path folder;

    @Test
    void wholeLogsOfFiveJdks() {
        assertSame(
                "ok",
                Fixtures.path("zoo-8.log"),
                Fixtures.path("zoo-11.log"),
                Fixtures.path("zoo-17.log"),
                Fixtures.path("zoo-17.jfr"),
                Fixtures.path("zoo-21.log"),
                Fixtures.path("zoo-25.log"));
    }

    @Test
    void logsThatAreCutShort() {
        byte[] log = Fixtures.bytes("bulk-17-c2.log");
        byte[] gzip = Fixtures.gzip(Fixtures.bytes("bailout-25.log"));

        assertSame(
                "partial",
                Fixtures.write(folder.resolve("cut.log"), Arrays.copyOf(log, log.length * 9 / 10)),
                Fixtures.write(folder.resolve("cut.log.gz"), Arrays.copyOf(gzip, gzip.length * 9 / 10)));
    }

    @Test
    void aStrayCharacterIsFoundInTheSameLine() {
        String log = inLateTask(Fixtures.text("bulk-17-c2.log"), "x").replace("\n", "\r\n");

        assertThat(assertSame("ok", Fixtures.write(folder.resolve("stray.log"), log)))
                .contains("stray characters");
    }

    @Test
    void damageIsFoundInTheSamePlace() {
        byte[] gzip = Fixtures.gzip(Fixtures.bytes("bailout-25.log"));
        gzip[gzip.length * 9 / 10] ^= 0x10;

        assertSame(
                "rejected",
                Fixtures.write(folder.resolve("a.log"), inLateTask(Fixtures.text("bulk-17-c2.log"), "</parse>\n")),
                Fixtures.write(folder.resolve("b.log.gz"), gzip));
    }

    /** Without this, the others would pass if every stretch went back to the scanner. */
    @ParameterizedTest
    @ValueSource(strings = {"zoo-8.log", "zoo-17.log", "zoo-25.log"})
    void theTasksOfOneCompilerThreadAreAllReadAhead(String name) throws InterruptedException {
        String log = Fixtures.text(name);
        int first = log.indexOf("\n<task ", log.lastIndexOf("<start_compile_thread", log.lastIndexOf("</task>"))) + 1;
        String tasks = log.substring(first, log.lastIndexOf("</task>")) + "</task>\n";
        Source source =
                new Source(name, null, 0, 0, Setting.NONE, () -> new ByteArrayInputStream(tasks.getBytes(ISO_8859_1)));
        List<String> ids = new ArrayList<>();
        IdleThreads threads = new IdleThreads(2);
        Thread helper = new Thread(() -> threads.work(() -> {}));
        helper.start();

        threads.work(() -> {
            while (IdleThreads.count() == 0) {
                Thread.onSpinWait();
            }
            try {
                new ReadAhead(
                                new LogScanner(source.open()),
                                new LogMethods(new RunMethods(), 0),
                                task -> ids.add(Integer.toString(task.task().row.compileId)))
                        .takeTasks(null);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        helper.join();

        assertThat(ids)
                .isNotEmpty()
                .isEqualTo(Pattern.compile("<task compile_id='(\\d+)'")
                        .matcher(tasks)
                        .results()
                        .map(task -> task.group(1))
                        .toList());
    }

    private static String inLateTask(String log, String insert) {
        int at = log.indexOf("\n<parse ", log.indexOf("\n<task ", log.length() * 4 / 5)) + 1;
        return log.substring(0, at) + insert + log.substring(at);
    }

    /** Returns the files' messages. */
    private String assertSame(String status, Path... files) {
        TestLake one = new TestLake(folder.resolve("one"));
        TestLake many = new TestLake(folder.resolve("many"));
        one.ingest(IngestOptions.defaults().withThreads(1), files);
        many.ingest(IngestOptions.defaults().withThreads(files.length + 3), files);

        String found = "SELECT path, status, message, content_hash FROM files ORDER BY path";
        assertThat(one.rows("SELECT DISTINCT status FROM files")).containsExactly(status);
        assertThat(many.rows(found)).isEqualTo(one.rows(found));
        assertThat(many.digest()).isEqualTo(one.digest());
        return String.join("\n", one.rows(found));
    }
}
