package dev.jitlake.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jitlake.ingest.exec.Progress;
import dev.jitlake.lake.log.Snapshot;
import dev.jitlake.schemas.FileStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a second ingest does. */
class IncrementalIT {
    private static final String LOG = Fixtures.text("c1only-17.log");

    @TempDir
    Path folder;

    private Path in;
    private TestLake lake;

    @BeforeEach
    void oneLog() {
        in = folder.resolve("in");
        lake = newLake(folder.resolve("lake"));
        Fixtures.write(in.resolve("a.log"), LOG);
    }

    TestLake newLake(Path at) {
        return new TestLake(at);
    }

    @Test
    void anUnchangedFileIsNotOpenedAndNothingIsCommitted() throws IOException {
        Fixtures.write(in.resolve("notes.txt"), "unrelated");
        lake.ingest(in);
        Snapshot before = lake.lake.snapshot();
        FileTime time = Files.getLastModifiedTime(in.resolve("a.log"));
        Files.setLastModifiedTime(Fixtures.write(in.resolve("a.log"), "x".repeat(LOG.length())), time);

        IngestSummary again = lake.ingest(in);

        assertThat(again.unchanged()).hasSize(2);
        assertThat(again.files()).isEmpty();
        assertThat(lake.lake.snapshot()).isEqualTo(before);
    }

    @Test
    void onlyTheFilesThatCaptureKeepsForItselfGetNoRow() throws IOException {
        Fixtures.write(in.resolve("jitlake-output.txt"), "what the driver printed");
        Fixtures.write(in.resolve("jitlake-notes.txt"), "a user's");
        Files.move(in.resolve("a.log"), in.resolve("jitlake-app.log"));

        assertThat(lake.ingest(in).files())
                .extracting(IngestSummary.FileResult::status)
                .containsExactlyInAnyOrder(FileStatus.OK, FileStatus.SKIPPED);
    }

    @Test
    void copiesAddNoRows() throws IOException {
        lake.ingest(in);
        List<String> before = lake.digest();
        Files.setLastModifiedTime(in.resolve("a.log"), FileTime.fromMillis(1000));
        Fixtures.write(in.resolve("renamed"), LOG);
        Fixtures.write(in.resolve("a.log.gz"), Fixtures.gzip(LOG.getBytes(ISO_8859_1)));
        Fixtures.write(in.resolve("crlf.log"), LOG.replace("\n", "\r\n"));
        Fixtures.write(in.resolve("shorter.log"), LOG.substring(0, LOG.length() / 2));

        assertThat(lake.ingest(in).count(FileStatus.DUPLICATE)).isEqualTo(4);

        assertThat(lake.digest()).isEqualTo(before);
        assertThat(lake.row("SELECT count(*), count(DISTINCT run_id), count(*) FILTER (status = 'ok') FROM files"))
                .isEqualTo("5|1|1");
        assertThat(lake.ingest(in).unchanged()).hasSize(5);
    }

    @Test
    void aFileThatGrowsReplacesItsRunAndLeavesTheOthers() {
        Fixtures.write(in.resolve("b.log"), Fixtures.withPid(LOG, 2));
        TestLake reference = new TestLake(folder.resolve("reference"));
        reference.ingest(in);
        IngestOptions oneThread = IngestOptions.defaults().withThreads(1);

        for (int length : new int[] {60, 900, LOG.length() / 10, LOG.length() / 2, LOG.length()}) {
            Fixtures.write(in.resolve("a.log"), LOG.substring(0, length));
            lake.ingest(oneThread, in);
        }

        assertThat(lake.digest()).isEqualTo(reference.digest());
        assertThat(lake.rows("SELECT status FROM files")).containsExactly("ok", "ok");
    }

    @Test
    void aPathThatANewProcessOverwritesKeepsTheOldRun() {
        lake.ingest(in);
        Fixtures.write(in.resolve("a.log"), LOG.replaceFirst("time_ms='1", "time_ms='2"));

        assertThat(lake.ingest(in).runsAdded()).isEqualTo(1);

        assertThat(lake.row("SELECT count(*), count(DISTINCT run_id) FROM compilations WHERE status = 'ok'"))
                .isEqualTo("158|2");
        assertThat(lake.ingest(in).files()).isEmpty();
    }

    @Test
    void aFileThatTurnsCorruptOrShorterLosesNothing() {
        lake.ingest(in);
        List<String> before = lake.digest();

        Fixtures.write(in.resolve("a.log"), LOG.replace("</parse>", "garbage"));
        assertThat(lake.ingest(in).count(FileStatus.REJECTED)).isEqualTo(1);
        Fixtures.write(in.resolve("a.log"), LOG.substring(0, LOG.length() / 2));
        lake.ingest(in);

        assertThat(lake.digest()).isEqualTo(before);
    }

    @Test
    void labelsComeFromOptionsFoldersAndManifests() {
        Path root = folder.resolve("top=yes");
        Fixtures.write(root.resolve("os=linux/size=1/b.log"), Fixtures.withPid(LOG, 2));
        Fixtures.write(
                root.resolve("os=linux/jitlake-manifest.json"),
                "{\"labels\": {\"target\": \"t\", \"who\": \"manifest\"}}");

        IngestSummary summary = lake.ingest(IngestOptions.defaults().withLabels(Map.of("who", "o'\"clock")), root);

        assertThat(lake.row("SELECT labels FROM runs"))
                .isEqualTo("{os=linux, size=1, target=t, top=yes, who=o'\"clock}");
        assertThat(summary.files()).hasSize(1);
    }

    @Test
    void labelsSurviveAGlobAndALink() throws IOException {
        Path root = folder.resolve("traces");
        Fixtures.write(root.resolve("jitlake-manifest.json"), "{\"labels\": {\"target\": \"t\"}}");
        Path log = Fixtures.write(root.resolve("os=linux/build=2/b.log"), LOG);
        Path current = Files.createSymbolicLink(root.resolve("current"), log.getParent());
        Path latest = Files.createSymbolicLink(
                Files.createDirectory(folder.resolve("links")).resolve("latest"), log);

        for (Path given : List.of(root, log.getParent(), log, current, current.resolve("b.log"), latest.getParent())) {
            TestLake own = newLake(Files.createTempDirectory(folder, "lake"));
            own.ingest(given);
            assertThat(own.row("SELECT labels FROM runs")).as("%s", given).isEqualTo("{build=2, os=linux, target=t}");
        }
    }

    @Test
    void labelsThatARunDoesNotGetAreReported() {
        lake.ingest(IngestOptions.defaults().withLabels(Map.of("build", "1")), in);
        Fixtures.write(in.resolve("copy.log"), LOG);

        IngestSummary summary = lake.ingest(IngestOptions.defaults().withLabels(Map.of("build", "2")), in);

        assertThat(summary.notes()).hasSize(2).allMatch(note -> note.contains("build=2 (the run has build=1)"));
        assertThat(lake.row("SELECT labels FROM runs")).isEqualTo("{build=1}");
    }

    @Test
    void aLatePartnerCostsItsRunNoSizesAndNoRegime() throws IOException {
        Path sub = Files.createDirectories(in.resolve("sub"));
        copy("dotnet/shapes-opt-net10.nettrace.zst", sub);
        copy("dotnet/sizes/il-sizes-net10.tsv.zst", in);
        Fixtures.write(in.resolve("jitlake-manifest.json"), "{\"forced_modules\": [\"Shapes.dll\"]}");
        lake.ingest(in);
        Path partner = copy("ryujit/shapes-opt-net10.jittime.csv.zst", sub);
        TestLake together = new TestLake(folder.resolve("together"));
        together.ingest(in);

        assertThat(lake.ingest(partner).files())
                .singleElement()
                .satisfies(file -> assertThat(file.message()).contains("IL sizes", "the stored run stays"));
        assertThat(lake.ingest(in).runsReplaced()).isEqualTo(1);
        assertThat(lake.digest()).isEqualTo(together.digest());
    }

    private static Path copy(String fixture, Path to) throws IOException {
        Path file = Fixtures.HOME.resolve("fixtures").resolve(fixture);
        return Files.copy(file, to.resolve(file.getFileName()));
    }

    @Test
    void aLakeInsideTheInputIsNotIngested() {
        TestLake inside = new TestLake(in.resolve("lake"));
        inside.ingest(in);

        assertThat(inside.ingest(in).files()).isEmpty();
    }

    @Test
    void anInterruptedIngestResumes() {
        for (int pid = 2; pid <= 6; pid++) {
            Fixtures.write(in.resolve(pid + ".log"), Fixtures.withPid(LOG, pid));
        }
        IngestOptions smallBatches = IngestOptions.defaults().withThreads(1).withBatchBytes(1);
        Progress interruption = (stage, done, total) -> {
            if (stage.equals("Reading") && done == 2) {
                throw new IllegalStateException("stop");
            }
        };
        assertThatThrownBy(() -> lake.ingest(smallBatches.withProgress(interruption), in))
                .hasMessage("stop");

        IngestSummary rest = lake.ingest(in);

        assertThat(rest.unchanged()).hasSize(2);
        assertThat(rest.runsAdded()).isEqualTo(4);
        assertThat(lake.row("SELECT count(*) FROM compilations WHERE status = 'ok'"))
                .isEqualTo(Integer.toString(6 * 79));
    }

    @Test
    void aWriterThatLosesARacePlansAgain() {
        TestLake reference = new TestLake(folder.resolve("reference"));
        reference.ingest(in, Fixtures.path("zoo-8.log"), Fixtures.path("zoo-8.jfr"));
        AtomicBoolean raced = new AtomicBoolean();
        Progress otherWriter = (stage, done, total) -> {
            if (!raced.getAndSet(true)) {
                lake.ingest(in, Fixtures.path("zoo-8.jfr"));
            }
        };

        lake.ingest(IngestOptions.defaults().withThreads(1).withProgress(otherWriter), in, Fixtures.path("zoo-8.log"));

        assertThat(lake.digest()).isEqualTo(reference.digest());
        assertThat(lake.row("SELECT count(*) FROM files")).isEqualTo("3");
    }
}
