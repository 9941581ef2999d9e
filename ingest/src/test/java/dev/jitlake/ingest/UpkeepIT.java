package dev.jitlake.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdInputStream;
import dev.jitlake.ingest.exec.Progress;
import dev.jitlake.ingest.load.Successors;
import dev.jitlake.lake.Selectors;
import dev.jitlake.lake.log.Commit;
import dev.jitlake.lake.log.Snapshot;
import dev.jitlake.lake.parquet.PartWriter;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.lake.upkeep.Compaction;
import dev.jitlake.lake.upkeep.Drop;
import dev.jitlake.lake.upkeep.Labelling;
import dev.jitlake.lake.upkeep.Restoration;
import dev.jitlake.lake.upkeep.Vacuum;
import dev.jitlake.lake.upkeep.Verification;
import dev.jitlake.schemas.FileRow;
import dev.jitlake.schemas.FileStatus;
import dev.jitlake.schemas.RunKind;
import dev.jitlake.schemas.RunRow;
import dev.jitlake.schemas.Table;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Ingest before, after and beside the upkeep of a lake. The log has 79 compilations. */
@Tag("slow")
class UpkeepIT {
    private static final String LOG = Fixtures.text("c1only-17.log");
    private static final String COMPILED =
            "SELECT labels['n'], count(*) FROM compilations LEFT JOIN runs USING (run_id) WHERE status = 'ok'"
                    + " GROUP BY run_id, 1 ORDER BY 1";
    private static final IngestOptions ONE_THREAD = IngestOptions.defaults().withThreads(1);

    @TempDir
    Path folder;

    private Path in;
    private TestLake lake;

    @BeforeEach
    void twoRunsInOnePart() {
        in = folder.resolve("in");
        lake = new TestLake(folder.resolve("lake"));
        write(1, process(1));
        write(2, process(2));
        lake.ingest(ONE_THREAD, in);
    }

    @AfterEach
    void theLakeIsSound() {
        assertThat(Verification.of(lake.lake).problems()).isEmpty();
    }

    private Restoration undo(Selectors runs) {
        return Restoration.run(lake.lake, runs, new Successors(), false);
    }

    private static String process(int pid) {
        return Fixtures.withPid(LOG, pid);
    }

    private Path write(int n, String log) {
        return Fixtures.write(in.resolve("n=" + n + "/a.log"), log);
    }

    private static Selectors run(int n) {
        return new Selectors(List.of("n=" + n));
    }

    /** Ingests, and does something else once the first run is read and before it is committed. */
    private IngestSummary ingestBeside(Runnable other) {
        AtomicBoolean done = new AtomicBoolean();
        Progress between = (stage, count, total) -> {
            if (stage.equals("Reading") && count > 0 && !done.getAndSet(true)) {
                other.run();
            }
        };
        IngestSummary summary = lake.ingest(ONE_THREAD.withProgress(between), in);
        assertThat(done).isTrue();
        return summary;
    }

    private void aThirdRunGrows() {
        write(3, process(3).substring(0, LOG.length() / 2));
        lake.ingest(in);
        write(3, process(3));
    }

    @Test
    void compactionChangesNoRow() {
        lake.ingest(Fixtures.path("zoo-17.log"), Fixtures.path("zoo-17.jfr"));
        List<String> before = lake.digest();
        String files = lake.row("SELECT sum(hash(f)) FROM files f");

        assertThat(Compaction.run(lake.lake).merged()).isGreaterThanOrEqualTo(10);

        assertThat(lake.lake.snapshot().parts()).extracting(Part::table).doesNotHaveDuplicates();
        assertThat(lake.digest()).isEqualTo(before);
        assertThat(lake.row("SELECT sum(hash(f)) FROM files f")).isEqualTo(files);
        assertThat(lake.ingest(in).files()).isEmpty();
        assertThat(Compaction.run(lake.lake).merged()).isZero();
    }

    @Test
    void aDroppedRunStaysOutUnderAnyNameOrLength() {
        assertThat(Drop.run(lake.lake, run(1), null, false)).hasSize(1);
        assertThat(lake.ingest(in).files()).isEmpty();

        Fixtures.write(in.resolve("copy"), process(1).substring(0, LOG.length() / 2));
        write(1, process(4));
        IngestSummary summary = lake.ingest(in);
        Fixtures.write(in.resolve("another copy"), process(1));
        lake.ingest(in);

        assertThat(summary.files())
                .filteredOn(file -> file.status() == FileStatus.SKIPPED)
                .singleElement()
                .satisfies(file -> assertThat(file.message()).contains("was dropped"));
        assertThat(lake.rows("SELECT pid FROM runs ORDER BY 1")).containsExactly("2", "4");
        assertThat(lake.rows(COMPILED)).containsExactly("1|79", "2|79");
    }

    @Test
    void aDroppedRunsLatePartnerStaysOutToo() {
        write(3, Fixtures.text("zoo-8.log"));
        lake.ingest(in);
        Drop.run(lake.lake, run(3), null, false);
        Fixtures.write(in.resolve("n=3/a.jfr"), Fixtures.bytes("zoo-8.jfr"));

        assertThat(lake.ingest(in).runsAdded()).isZero();

        undo(run(3));
        assertThat(lake.ingest(in).runsReplaced()).isEqualTo(1);
        assertThat(lake.row("SELECT instrumentation FROM runs WHERE labels['n'] = '3'"))
                .isEqualTo("log+jfr");
    }

    @Test
    void aDroppedRunsPartnerStaysOutInAnyFolder() {
        Fixtures.write(in.resolve("n=3/a.jfr"), Fixtures.bytes("zoo-8.jfr"));
        lake.ingest(in);
        Drop.run(lake.lake, run(3), null, false);
        write(4, Fixtures.text("zoo-8.log"));

        assertThat(lake.ingest(in).runsAdded()).isZero();
    }

    /** Format 1 let such a partner in. Here it takes another pid to slip in, and is then stored as that format had it. */
    @Test
    void anUndoDoesNotDoubleAProcessWhosePartnerCameInElsewhere() {
        Function<FileRow, String> formatOne = file -> "hotspot/" + (file.path.matches(".*n=[34].*") ? 12771 : 1);
        Fixtures.write(in.resolve("n=3/a.jfr"), Fixtures.bytes("zoo-8.jfr"));
        lake.ingest(in);
        lake.storeAffinity(formatOne);
        Drop.run(lake.lake, new Selectors(List.of("n=1", "n=3")), null, false);
        write(4, Fixtures.withPid(Fixtures.text("zoo-8.log"), 4));
        write(5, process(1).replaceFirst("time_ms='1", "time_ms='2"));
        assertThat(lake.ingest(in).runsAdded()).isEqualTo(2);
        lake.storeAffinity(formatOne);

        Restoration undo = undo(new Selectors(List.of("n=1", "n=3")));

        assertThat(undo.restored()).hasSize(1);
        assertThat(undo.succeeded()).hasSize(1);
        assertThat(lake.rows("SELECT labels['n'], instrumentation FROM runs ORDER BY 1"))
                .containsExactly("1|log", "2|log", "4|log", "5|log");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anUndoDoesNotDoubleAProcessWhoseTextBecameARun(boolean isTextDroppedToo) throws IOException {
        Path trace = Files.createDirectories(in.resolve("n=3")).resolve("app.nettrace.zst");
        Files.copy(Fixtures.HOME.resolve("fixtures/dotnet/shapes-opt-net10.nettrace.zst"), trace);
        lake.ingest(in);
        Drop.run(lake.lake, run(3), null, false);
        Files.write(trace.resolveSibling("summary.txt"), summary("shapes-opt-net10"));
        assertThat(lake.ingest(in).runsAdded()).isEqualTo(1);
        if (isTextDroppedToo) {
            Drop.run(lake.lake, run(3), null, false);
        }

        assertThat(undo(run(3)).succeeded()).hasSize(1);

        String runs = "SELECT count(*) FROM runs WHERE runtime = 'coreclr'";
        assertThat(lake.row(runs)).isEqualTo("1");
        lake.ingest(in);
        assertThat(lake.row(runs)).isEqualTo("1");
        assertThat(lake.row(
                        "SELECT count(*), count(DISTINCT run_id) FROM files WHERE path LIKE '%n=3%' AND status = 'ok'"))
                .isEqualTo("2|1");
    }

    @Test
    void anUndoRestoresARunBesideTheTextOfARepeat() throws IOException {
        Path trace = Files.createDirectories(in.resolve("n=3")).resolve("app.nettrace.zst");
        Files.copy(Fixtures.HOME.resolve("fixtures/dotnet/shapes-opt-net10.nettrace.zst"), trace);
        lake.ingest(in);
        Drop.run(lake.lake, run(3), null, false);
        Files.write(Files.createDirectories(in.resolve("n=4")).resolve("app.txt"), summary("shapes-opt-net10"));
        assertThat(lake.ingest(in).runsAdded()).isEqualTo(1);

        assertThat(undo(run(3)).restored()).hasSize(1);
    }

    @Test
    void aDroppedTextThatNamesNoProcessStaysOutAsItGrows() throws IOException {
        List<String> lines = summary("shapes-opt-net10");
        Path text = Files.createDirectories(in.resolve("n=3")).resolve("summary.txt");
        Files.write(text, lines.subList(0, lines.size() / 2));
        lake.ingest(in);
        assertThat(Drop.run(lake.lake, run(3), null, false)).hasSize(1);

        Files.write(text, lines);
        Files.write(text.resolveSibling("summary.txt.0"), lines);
        assertThat(lake.ingest(in).runsAdded()).isZero();

        Files.write(text, lines.subList(1, lines.size()));
        assertThat(lake.ingest(in).runsAdded()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aDroppedTextStaysOutAsItGrowsAmongOtherProcesses(boolean onCluster) throws IOException {
        lake.on(onCluster ? new CopyingCluster(1) : null);
        List<String> lines = new ArrayList<>(summary("shapes-opt-net10"));
        int first = lines.size();
        lines.addAll(summary("shapes-tiered-net10"));
        Path text = Files.createDirectories(in.resolve("n=3")).resolve("summary.txt");

        for (int length : new int[] {first / 2, first + 60}) {
            Files.write(text, lines.subList(0, length));
            assertThat(lake.ingest(in).runsAdded()).isEqualTo(1);
            Drop.run(lake.lake, run(3), null, false);
        }
        Files.write(text, lines);

        assertThat(lake.ingest(in).runsAdded()).isZero();
    }

    private static List<String> summary(String name) throws IOException {
        Path file = Fixtures.HOME.resolve("fixtures/ryujit/" + name + ".summary.txt.zst");
        try (InputStream text = new ZstdInputStream(Files.newInputStream(file))) {
            return new String(text.readAllBytes(), UTF_8).lines().toList();
        }
    }

    @Test
    void anotherExportOfDroppedResultsStaysOutAndJoinsThemAfterAnUndo() throws IOException {
        Path synthetic = Fixtures.HOME.resolve("fixtures/benchmarkdotnet/synthetic/results");
        Path results = Files.createDirectories(in.resolve("n=3"));
        Files.copy(synthetic.resolve("Shop.Carts-report-full-compressed.json"), results.resolve("a.json"));
        lake.ingest(in);
        Drop.run(lake.lake, run(3), null, false);
        Files.copy(synthetic.resolve("Shop.Carts-report.csv"), results.resolve("a.csv"));

        assertThat(lake.ingest(in).runsAdded()).isZero();

        undo(run(3));
        lake.ingest(in);
        assertThat(lake.row("SELECT count(*), count(DISTINCT run_id) FROM files WHERE path LIKE '%n=3%'"))
                .isEqualTo("2|1");
    }

    @Test
    void dropByAgeGoesByTheStartOfTheProcess() {
        write(3, LOG.replaceFirst("time_ms='[0-9]+'", "time_ms='1000000000000'"));
        lake.ingest(in);
        Selectors all = new Selectors(List.of());
        Instant start = Instant.ofEpochMilli(1_000_000_000_000L);

        assertThat(Drop.run(lake.lake, all, start, false)).isEmpty();
        assertThat(Drop.run(lake.lake, all, start.plusMillis(1), true)).hasSize(1);
        assertThat(Drop.run(lake.lake, all, start.plusMillis(1), false)).hasSize(1);

        assertThat(lake.rows(COMPILED)).containsExactly("1|79", "2|79");
        assertThat(Drop.run(lake.lake, run(3), null, false)).isEmpty();
    }

    @Test
    void anUndoNeedsNoTraceBeforeAVacuum() throws IOException {
        List<String> before = lake.digest();
        Drop.run(lake.lake, run(1), null, false);
        Files.delete(in.resolve("n=1/a.log"));

        assertThat(undo(run(1)).restored()).hasSize(1);

        assertThat(lake.digest()).isEqualTo(before);
        assertThat(lake.rows("SELECT status FROM files")).containsExactly("ok", "ok");
    }

    @Test
    void afterAVacuumAnUndoLetsIngestReadTheArchiveAgain() throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(in.resolve("a.zip")))) {
            zip.putNextEntry(new ZipEntry("n=3/a.log"));
            zip.write(Fixtures.bytes("c1only-17.log"));
        }
        lake.ingest(in);
        List<String> before = lake.digest();
        Drop.run(lake.lake, run(3), null, false);
        Vacuum.run(lake.lake, Duration.ZERO, false);

        assertThat(undo(run(3)).vacuumed()).hasSize(1);

        assertThat(lake.ingest(in).runsAdded()).isEqualTo(1);
        assertThat(lake.digest()).isEqualTo(before);
        assertThat(lake.ingest(in).files()).isEmpty();
    }

    @Test
    void aReplacementSurvivesACompaction() {
        aThirdRunGrows();
        ingestBeside(() -> assertThat(Compaction.run(lake.lake).merged()).isPositive());
        assertThat(lake.rows(COMPILED)).containsExactly("1|79", "2|79", "3|79");
    }

    @Test
    void aReplacementKeepsALabelThatCameBetween() {
        aThirdRunGrows();
        ingestBeside(() -> Labelling.run(lake.lake, run(3), Map.of("n", "three"), List.of()));
        assertThat(lake.rows(COMPILED)).containsExactly("1|79", "2|79", "three|79");
    }

    @Test
    void aReplacementDoesNotUndoADropThatCameBetween() {
        aThirdRunGrows();
        ingestBeside(() -> Drop.run(lake.lake, run(3), null, false));
        assertThat(lake.rows(COMPILED)).containsExactly("1|79", "2|79");
    }

    @Test
    void aWriterWhosePartsAreVacuumedWritesThemAgain() {
        write(3, process(3));

        ingestBeside(() -> {
            assertThat(Vacuum.run(lake.lake, Duration.ofHours(1), false).unfinished())
                    .isZero();
            assertThat(Vacuum.run(lake.lake, Duration.ZERO, false).unfinished()).isPositive();
        });

        assertThat(lake.rows(COMPILED)).containsExactly("1|79", "2|79", "3|79");
    }

    @Test
    void aRefreshReadsAgainOnlyWhatAnOlderReaderStored() throws IOException {
        List<String> current = lake.digest();
        IngestOptions refresh = IngestOptions.defaults().withRefresh(true);
        storeAsOlder(1);
        assertThat(lake.ingest(in).runsReplaced()).isZero();

        assertThat(lake.ingest(refresh, in).runsReplaced()).isEqualTo(1);
        assertThat(lake.digest()).isEqualTo(current);
        assertThat(lake.ingest(refresh, in).files()).isEmpty();

        storeAsOlder(2);
        Files.delete(in.resolve("n=2/a.log"));
        assertThat(lake.ingest(refresh, in).notes()).singleElement().asString().contains("not refreshed: 1");
        assertThat(lake.rows(COMPILED)).containsExactly("1|79", "2|79");
    }

    @Test
    void aRefreshGivesUpNoSizes() {
        Path recording = Fixtures.write(in.resolve("n=3/a.jfr"), Fixtures.bytes("zoo-17.jfr"));
        IngestOptions sized = IngestOptions.defaults().withClasspath(List.of("jrt"));
        lake.ingest(sized, in);
        storeAsOlder(3);

        assertThat(lake.ingest(IngestOptions.defaults().withRefresh(true), recording)
                        .runsReplaced())
                .isZero();
        assertThat(lake.ingest(sized.withRefresh(true), recording).runsReplaced())
                .isEqualTo(1);
    }

    @Test
    void aDamagedPartIsNotCopied() throws IOException {
        write(3, process(3));
        lake.ingest(in);
        Snapshot before = lake.lake.snapshot();
        Path file = Path.of(lake.lake.location(before.parts(Table.INLINES).get(0)));
        byte[] sound = Files.readAllBytes(file);
        byte[] damaged = sound.clone();
        damaged[damaged.length / 2] ^= 1;
        Files.write(file, damaged);

        assertThatThrownBy(() -> Compaction.run(lake.lake)).hasMessageStartingWith(file + ": the file is damaged");

        assertThat(lake.lake.snapshot()).isEqualTo(before);
        assertThat(Vacuum.run(lake.lake, Duration.ZERO, true).unfinished()).isZero();
        Files.write(file, sound);
    }

    /** Gives a run a synthetic row in {@code runs}, with the reader version of the release that brought lake format 2. */
    private void storeAsOlder(int n) {
        String id = lake.row("SELECT run_id FROM runs WHERE labels['n'] = '" + n + "'");
        Snapshot base = lake.lake.snapshot();
        Part old = base.parts(Table.RUNS).stream()
                .filter(part -> part.runs().contains(id))
                .findFirst()
                .orElseThrow();
        Part rest = lake.lake.rewrite(old, row -> !id.equals(row.runId()));
        try (PartWriter writer = lake.lake.newPart(Table.RUNS)) {
            RunRow row = new RunRow(RunKind.PROCESS, "hotspot", Map.of("n", "" + n), Map.of());
            row.readerVersion = 2;
            writer.add(id, row);
            List<Part> parts = rest == null ? List.of(writer.finish()) : List.of(rest, writer.finish());
            lake.lake.tryCommit(base, new Commit("test", Instant.now(), parts, List.of(old.path())));
        }
    }
}
