package dev.jitlake.ingest;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jitlake.lake.Lake;
import dev.jitlake.lake.storage.Storage;
import dev.jitlake.schemas.FileStatus;
import dev.jitlake.schemas.JitlakeException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Edits of a real log that must be refused by name, and faults around the files. */
class BadInputIT {
    private static final String LOG = Fixtures.text("c1only-17.log");

    @TempDir
    Path folder;

    private TestLake lake;

    @BeforeEach
    void newLake() {
        lake = new TestLake(folder.resolve("lake"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            <call method='      | <call method='9       | the task has not defined a method
            <bc code='184' bci=' | <bc code='184' bci='x | is not a number
            <parse_done         | parse_done            | text where an element should be
            <task_done success  | <task_done succe      | no success in
            <nmethod            | nmethod               | the end of an element without its start
            <klass id           | <klass NUL id         | a NUL byte
            """)
    void aCorruptLogIsRejectedWithItsLineAndStopsNoOther(String find, String replacement, String cause) {
        int at = LOG.lastIndexOf(find);
        Path bad = Fixtures.write(
                folder.resolve("bad.log"),
                LOG.substring(0, at) + replacement.replace("NUL", "\0") + LOG.substring(at + find.length()));

        IngestSummary summary = lake.ingest(bad, Fixtures.path("c2only-25.log"));

        assertThat(summary.count(FileStatus.REJECTED)).isEqualTo(1);
        assertThat(lake.row("SELECT path, run_id, message FROM files WHERE status = 'rejected'"))
                .startsWith(
                        bad + "|null|line " + LOG.substring(0, at + 1).lines().count() + ": ")
                .contains(cause);
        assertThat(
                        lake.rows(
                                "SELECT run_id FROM compilations UNION SELECT run_id FROM inlines UNION SELECT run_id FROM methods"))
                .hasSize(1);
        assertThat(lake.ingest(bad).any(FileStatus.REJECTED)).isTrue();
    }

    @Test
    void theRowsWrittenBeforeALateFaultAreTakenOutAgain() {
        String large = Fixtures.text("javac-17.log");
        int at = large.lastIndexOf("<parse_done", large.length() * 3 / 4);
        Path bad = Fixtures.write(folder.resolve("bad.log"), large.substring(0, at) + large.substring(at + 1));
        Path[] sound = {Fixtures.path("javac-25.log"), Fixtures.path("zoo-8.log")};
        TestLake clean = new TestLake(folder.resolve("clean"));
        clean.ingest(sound);

        IngestSummary summary = lake.ingest(IngestOptions.defaults().withThreads(1), sound[0], bad, sound[1]);

        assertThat(summary.count(FileStatus.REJECTED)).isEqualTo(1);
        for (String table : List.of("compilations", "inlines", "methods", "deopts")) {
            String sql = "SELECT run_id, count(*), sum(hash(t)) FROM " + table + " t GROUP BY 1 ORDER BY 1";
            assertThat(lake.rows(sql)).isEqualTo(clean.rows(sql));
        }
    }

    @Test
    void aCorruptCopyIsRejectedBesideItsOriginal() {
        IngestSummary summary = lake.ingest(
                Fixtures.write(folder.resolve("a.log"), LOG.replace("</parse>", "garbage")),
                Fixtures.write(folder.resolve("b.log"), LOG));

        assertThat(summary.files())
                .extracting(IngestSummary.FileResult::status)
                .containsExactly(FileStatus.REJECTED, FileStatus.OK);
    }

    @Test
    void eachFileThatGivesNoRunSaysWhy() throws IOException {
        Path in = folder.resolve("in");
        Fixtures.write(in.resolve("a-empty.jfr"), "");
        Fixtures.write(in.resolve("b-joined.log"), LOG + LOG);
        Fixtures.write(in.resolve("c-long.log"), LOG.replace("<command>\n", "<command>\n" + "x".repeat(17 << 20)));
        Fixtures.write(in.resolve("d-utf16.log"), LOG.getBytes(UTF_16));
        Fixtures.write(in.resolve("e.xml"), "<?xml version='1.0'?>\n<project/>");
        Files.createSymbolicLink(in.resolve("f-dangling"), in.resolve("nowhere"));
        Files.createSymbolicLink(in.resolve("loop"), in);

        assertThat(lake.ingest(in).files())
                .extracting(file -> file.status() + " " + file.message())
                .satisfiesExactly(
                        empty -> assertThat(empty).contains("SKIPPED", "JFR repository"),
                        joined -> assertThat(joined).contains("REJECTED", "if logs were joined"),
                        tooLong -> assertThat(tooLong).contains("REJECTED", "longer than 16 MB"),
                        utf16 -> assertThat(utf16).contains("REJECTED", "UTF-16"),
                        xml -> assertThat(xml).contains("SKIPPED", "not a format"),
                        link -> assertThat(link).contains("REJECTED", "no such file"));
        assertThat(lake.row("SELECT count(*), count(run_id) FROM files")).isEqualTo("6|0");
        long version = lake.lake.snapshot().version();
        lake.ingest(in);
        assertThat(lake.lake.snapshot().version()).isEqualTo(version);
    }

    @Test
    void aMissingPathOrADamagedManifestStopsTheIngestBeforeItWrites() {
        Path log = Fixtures.write(folder.resolve("in/a.log"), LOG);
        assertThatThrownBy(() -> lake.ingest(log, folder.resolve("typo")))
                .hasMessageEndingWith("typo: no such file or folder");

        Fixtures.write(folder.resolve("in/jitlake-manifest.json"), "{\"labels\": [");
        assertThatThrownBy(() -> lake.ingest(log)).hasMessageContaining("jitlake-manifest.json: not a manifest");
        assertThat(folder.resolve("lake")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2, 20_000, 45_000})
    void aFullDiskGivesOneMessageAndAnIntactLake(int freeBytes) throws IOException {
        lake.ingest(Fixtures.path("zoo-8.jfr"), Fixtures.path("c1only-17.log"));
        List<String> digest = lake.digest();
        List<Path> files = filesOfLake();
        TestLake full =
                new TestLake(new Lake(new SmallDisk(Storage.local(folder.resolve("lake")), new AtomicLong(freeBytes))));

        assertThatThrownBy(() -> full.ingest(Fixtures.path("zoo-8.log")))
                .isInstanceOf(JitlakeException.class)
                .hasMessageEndingWith("lake: No space left on device; what was committed before is intact");

        assertThat(lake.digest()).isEqualTo(digest);
        assertThat(filesOfLake()).isEqualTo(files);
        assertThat(lake.ingest(Fixtures.path("zoo-8.log")).runsReplaced()).isEqualTo(1);
    }

    private List<Path> filesOfLake() throws IOException {
        try (Stream<Path> files = Files.walk(folder.resolve("lake"))) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }
}
