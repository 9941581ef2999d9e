package dev.jitlake.ingest.hotspot.jfr;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.Fixtures;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.ingest.IngestSummary;
import dev.jitlake.ingest.TestLake;
import dev.jitlake.schemas.FileStatus;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real recordings, each alone. The JDK's own reader is the oracle for our decoder. */
@Tag("slow")
class RecordingIT {
    @TempDir
    Path folder;

    private TestLake lake;

    @BeforeEach
    void newLake() {
        lake = new TestLake(folder.resolve("lake"));
    }

    @ParameterizedTest
    @CsvSource({
        "bailout-25, 493, 6, 176", "bulk-17-c2, 342, 0, 90", "bulk-25-c1, 796, 0, 9", "javac-25, 3211, 71, 120",
                "zoo-8, 166, 0, 18",
        "zoo-11, 191, 0, 20", "zoo-17, 169, 2, 13", "zoo-21, 166, 6, 11", "zoo-25, 101, 8, 15",
                "killed-25/chunk, 335, 12, 49"
    })
    void everyRowIsWhatRecordingFileReads(String name, int compilations, int deopts, int cpuSamples)
            throws IOException {
        lake.ingest(Fixtures.path(name + ".jfr"));
        byte[] copy = Fixtures.bytes(name + ".jfr");
        copy[64] = 0; // Later JDKs refuse the chunk of a killed VM.
        Map<String, List<RecordedEvent>> events =
                RecordingFile.readAllEvents(Fixtures.write(folder.resolve("copy.jfr"), copy)).stream()
                        .sorted(Comparator.comparing(RecordedEvent::getStartTime))
                        .collect(Collectors.groupingBy(
                                event -> event.getEventType().getName()));
        Map<Integer, Instant> lastRetry = new HashMap<>();
        for (RecordedEvent event : events.get("jdk.Compilation")) {
            lastRetry.put(event.getInt("compileId"), Instant.MIN);
        }
        for (RecordedEvent event : events.getOrDefault("jdk.CompilationFailure", List.of())) {
            if (event.getString("failureMessage").startsWith("retry")) {
                lastRetry.replace(event.getInt("compileId"), event.getStartTime());
            }
        }

        assertThat(
                        sorted(
                                lake.rows(
                                        "SELECT compile_id, method_name || signature, tier, status = 'ok', is_osr, jit_time_ns,"
                                                + " coalesce(jfr_code_bytes, 0) FROM compilations JOIN methods USING (run_id, method_id)")))
                .hasSize(compilations)
                .isEqualTo(rows(
                        events.get("jdk.Compilation"),
                        event -> Arrays.asList(
                                event.getInt("compileId"),
                                name(event.getValue("method")),
                                event.getInt("compileLevel"),
                                event.getBoolean("succeded"),
                                event.getBoolean("isOsr"),
                                event.getDuration().toNanos(),
                                event.getLong("codeSize"))));
        assertThat(sorted(lake.rows(
                        "SELECT compile_id, a.method_name || a.signature, call_offset, b.method_name || b.signature,"
                                + " outcome <> 'refused', reason FROM inlines JOIN methods a ON a.method_id = caller_id"
                                + " JOIN methods b ON b.method_id = callee_id")))
                .isEqualTo(rows(
                        events.get("jdk.CompilerInlining"),
                        event -> event.getStartTime()
                                        .isBefore(lastRetry.getOrDefault(event.getInt("compileId"), Instant.MAX))
                                ? null
                                : Arrays.asList(
                                        event.getInt("compileId"),
                                        name(event.getValue("caller")),
                                        event.getInt("bci"),
                                        event.getString("callee.name") + event.getString("callee.descriptor"),
                                        event.getBoolean("succeeded"),
                                        event.getString("message"))));
        assertThat(sorted(lake.rows("SELECT compile_id, phase, time_ns FROM phases")))
                .isEqualTo(rows(
                        events.get("jdk.CompilerPhase"),
                        event -> !lastRetry.containsKey(event.getInt("compileId"))
                                ? null
                                : Arrays.asList(
                                        event.getInt("compileId"),
                                        event.getString("phase"),
                                        event.getDuration().toNanos())));
        assertThat(
                        sorted(
                                lake.rows(
                                        "SELECT compile_id, method_name || signature, call_offset, reason, action FROM deopts JOIN methods USING (method_id)")))
                .hasSize(deopts)
                .isEqualTo(rows(
                        events.get("jdk.Deoptimization"),
                        event -> Arrays.asList(
                                event.getInt("compileId"),
                                name(event.getValue("method")),
                                event.getInt("bci"),
                                event.getString("reason"),
                                event.getString("action"))));
        assertThat(
                        sorted(
                                lake.rows(
                                        "SELECT method_name || signature FROM samples JOIN methods USING (method_id), range(self_weight) WHERE kind = 'cpu'")))
                .hasSize(cpuSamples)
                .isEqualTo(rows(
                        events.get("jdk.ExecutionSample"),
                        event -> isInJfr(event)
                                ? null
                                : List.of(name(
                                        event.getStackTrace().getFrames().get(0).getMethod()))));
        assertThat(lake.row("SELECT coalesce(sum(value), 0) FROM counters"
                        + " WHERE name = 'sample_weight_of_recorder' AND key = 'cpu'"))
                .isEqualTo(Integer.toString(events.get("jdk.ExecutionSample").size() - cpuSamples));
        assertThat(lake.row("SELECT coalesce(sum(w), 0) FROM (SELECT self_weight AS w FROM samples WHERE kind = 'alloc'"
                        + " UNION ALL SELECT value FROM counters WHERE key = 'alloc')"))
                .isEqualTo(Long.toString(events.getOrDefault("jdk.ObjectAllocationSample", List.of()).stream()
                        .mapToLong(event -> event.getLong("weight"))
                        .sum()));
    }

    private static boolean isInJfr(RecordedEvent sample) {
        return sample.getStackTrace().getFrames().stream()
                .anyMatch(frame -> frame.getMethod().getType().getName().startsWith("jdk.jfr."));
    }

    private static String name(RecordedMethod method) {
        return method.getName() + method.getDescriptor();
    }

    private static List<String> rows(List<RecordedEvent> events, Function<RecordedEvent, List<?>> cells) {
        return Objects.requireNonNullElse(events, List.<RecordedEvent>of()).stream()
                .map(cells)
                .filter(Objects::nonNull)
                .map(row -> row.stream().map(String::valueOf).collect(Collectors.joining("|")))
                .sorted()
                .toList();
    }

    private static List<String> sorted(List<String> rows) {
        return rows.stream().sorted().toList();
    }

    @Test
    void withoutAClassPathSizesAreNullAndTreesInferred() {
        lake.ingest(Fixtures.path("zoo-25.jfr"));

        assertThat(
                        lake.row(
                                "SELECT count(*) > 0, count(callee_bytes), count(tree_bytes_before), bool_or(tree_exact) FROM inlines"))
                .isEqualTo("true|0|0|false");
        assertThat(lake.row("SELECT count(bytecode_bytes), count(code_bytes) FROM compilations"))
                .isEqualTo("0|0");
        assertThat(
                        lake.row(
                                "SELECT instrumentation, runtime_version, flags['MaxInlineSize'], flags['InlineFrequencyRatio'] FROM runs"))
                .isEqualTo("jfr|25.0.3+9-LTS|35|0.25");
    }

    @Test
    void anotherJdksClassesGiveNoSizes() {
        IngestSummary summary =
                lake.ingest(IngestOptions.defaults().withClasspath(List.of("jrt")), Fixtures.path("zoo-11.jfr"));

        assertThat(summary.files().get(0).message()).contains("the recording is of 11.0.30");
        assertThat(lake.row("SELECT count(bytecode_bytes) FROM methods")).isEqualTo("0");
    }

    @Test
    void aCompileAtTheRecordingsStartIsPartial() {
        lake.ingest(Fixtures.path("zoo-25.jfr"));

        // The log has seven decisions for it, and the recording none.
        assertThat(lake.row("SELECT inline_coverage, inline_count FROM compilations WHERE compile_id = 999"))
                .isEqualTo("partial|null");
    }

    @ParameterizedTest
    @ValueSource(strings = {"javac-25", "zoo-8", "zoo-11", "zoo-17", "zoo-21"})
    void aSiteThatIsCalledExactIsTheLogsSite(String name) {
        lake.ingest(Fixtures.path(name + ".jfr"));
        TestLake merged = new TestLake(folder.resolve("merged"));
        merged.ingest(Fixtures.path(name + ".jfr"), Fixtures.path(name + ".log"));
        String sites = "SELECT compile_id, site_id, depth, outcome FROM inlines WHERE site_exact";
        Set<String> inferred = new HashSet<>(lake.rows(sites));

        assertThat(inferred.size()).isGreaterThan(Integer.parseInt(lake.row("SELECT count(*) FROM inlines")) * 3 / 4);
        merged.rows(sites).forEach(inferred::remove);
        assertThat(inferred).isEmpty();
    }

    @Test
    void aCutRecordingKeepsWhatWasFlushed() {
        byte[] whole = Fixtures.bytes("javac-25.jfr");
        int firstChunk = (int) ByteBuffer.wrap(whole).getLong(8);
        TestLake reference = new TestLake(folder.resolve("reference"));
        reference.ingest(Fixtures.path("javac-25.jfr"));
        String compilations =
                "SELECT compile_id, jit_time_ns, inline_count, refusal_count FROM compilations WHERE inline_coverage = 'all'";

        IngestSummary summary =
                lake.ingest(Fixtures.write(folder.resolve("cut.jfr"), Arrays.copyOf(whole, firstChunk - 100)));

        assertThat(summary.files().get(0).status()).isEqualTo(FileStatus.PARTIAL);
        assertThat(lake.rows(compilations)).isNotEmpty().isSubsetOf(reference.rows(compilations));
    }

    @Test
    void chunksInFilesOfTheirOwnAndOverlappingDumpsGiveTheRowsOfTheWhole() {
        byte[] whole = Fixtures.bytes("javac-25.jfr");
        int second = (int) ByteBuffer.wrap(whole).getLong(8);
        int third = second + (int) ByteBuffer.wrap(whole).getLong(second + 8);
        TestLake reference = new TestLake(folder.resolve("reference"));
        reference.ingest(Fixtures.path("javac-25.jfr"));

        lake.ingest(Fixtures.write(folder.resolve("late.jfr"), Arrays.copyOfRange(whole, second, whole.length)));
        lake.ingest(Fixtures.write(folder.resolve("early.jfr"), Arrays.copyOf(whole, third)));

        assertThat(lake.digest()).isEqualTo(reference.digest());
    }

    @ParameterizedTest
    @ValueSource(strings = {"javac-25.jfr", "javac-25.jfr javac-25.log"})
    void theRowsOfFourChunksDoNotDependOnTheNumberOfThreads(String names) {
        Path[] files = Arrays.stream(names.split(" ")).map(Fixtures::path).toArray(Path[]::new);
        TestLake reference = new TestLake(folder.resolve("reference"));
        reference.ingest(IngestOptions.defaults().withThreads(1), files);

        lake.ingest(IngestOptions.defaults().withThreads(4), files);

        assertThat(lake.digest()).isEqualTo(reference.digest());
    }

    /** Synthetic: a real chunk that repeats its metadata in front of its last checkpoint, until it is too large to hold. */
    @Test
    void aVeryLargeChunkGivesTheSameRows() throws IOException {
        byte[] whole = Fixtures.bytes("javac-25.jfr");
        ByteBuffer header = ByteBuffer.wrap(whole);
        int checkpoint = (int) header.getLong(16);
        int metadata = (int) header.getLong(24);
        int metadataBytes = 0;
        for (int i = 0; i == 0 || whole[metadata + i - 1] < 0; i++) {
            metadataBytes |= (whole[metadata + i] & 0x7F) << (7 * i);
        }
        int copies = 40_000_000 / metadataBytes;
        header.putLong(8, header.getLong(8) + (long) copies * metadataBytes);
        ByteArrayOutputStream large = new ByteArrayOutputStream(whole.length + 40_000_000);
        large.write(whole, 0, checkpoint);
        for (int i = 0; i < copies; i++) {
            large.write(whole, metadata, metadataBytes);
        }
        large.write(whole, checkpoint, whole.length - checkpoint);
        TestLake reference = new TestLake(folder.resolve("reference"));
        reference.ingest(Fixtures.path("javac-25.jfr"));

        lake.ingest(Fixtures.write(folder.resolve("large.jfr"), large.toByteArray()));

        assertThat(lake.digest()).isEqualTo(reference.digest());
    }

    @Test
    void joinedRecordingsOfTwoVmsAreTwoRuns() throws IOException {
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        joined.write(Fixtures.bytes("zoo-17.jfr"));
        joined.write(Fixtures.bytes("zoo-25.jfr"));

        lake.ingest(Fixtures.write(folder.resolve("both.jfr"), joined.toByteArray()));

        assertThat(lake.rows(
                        "SELECT member, count(*) FROM files JOIN compilations USING (run_id) GROUP BY 1 ORDER BY 1"))
                .containsExactly("process 1|169", "process 2|101");
    }
}
