package dev.jitlake.ingest.hotspot.jfr;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.Fixtures;
import dev.jitlake.ingest.IngestSummary;
import dev.jitlake.ingest.TestLake;
import dev.jitlake.schemas.FileStatus;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Recordings that were not made with jit.jfc as it is, against the JDK's own reader. */
@Tag("slow")
class OtherSettingsIT {
    @TempDir
    Path folder;

    private TestLake lake;
    private IngestSummary summary;
    private List<RecordedEvent> events = List.of();

    private void ingest(byte[] recording) {
        lake = new TestLake(folder.resolve("lake"));
        summary = lake.ingest(Fixtures.write(folder.resolve("x.jfr"), recording));
    }

    private void ingest(String name) throws IOException {
        ingest(Fixtures.bytes("../hotspot-late/" + name));
        events = RecordingFile.readAllEvents(folder.resolve("x.jfr"));
    }

    private List<RecordedEvent> all(String type) {
        return events.stream()
                .filter(event -> event.getEventType().getName().equals(type))
                .toList();
    }

    private long weightOf(String kind) {
        return Long.parseLong(
                lake.row(("SELECT coalesce(sum(w), 0) FROM (SELECT self_weight AS w FROM samples WHERE kind = '%1$s'"
                                + " UNION ALL SELECT value FROM counters WHERE key = '%1$s')")
                        .formatted(kind)));
    }

    @Test
    void decisionsOfCompilesUnderTheThresholdAreCountedAndReported() throws IOException {
        ingest("threshold-17.jfr");
        Set<Integer> kept = all("jdk.Compilation").stream()
                .map(event -> event.getInt("compileId"))
                .collect(toSet());
        long others = all("jdk.CompilerInlining").stream()
                .filter(event -> !kept.contains(event.getInt("compileId")))
                .count();

        assertThat(lake.row("SELECT value FROM counters WHERE name = 'jfr_decisions_without_compile'"))
                .isEqualTo(Long.toString(others));
        assertThat(summary.files().get(0).message()).contains("left out " + others + " inlining events");
        assertThat(lake.row("SELECT is_censored FROM runs")).isEqualTo("true");
    }

    @Test
    void aRecordingThatAsyncProfilerJoinedIsOneRunWithItsJavaFrames() throws IOException {
        ingest("jfrsync-17.jfr");

        assertThat(lake.rows("SELECT complete, is_censored FROM runs")).containsExactly("true|false");
        assertThat(lake.row("SELECT count(*) FROM compilations"))
                .isEqualTo(Integer.toString(all("jdk.Compilation").size()));
        assertThat(weightOf("async_cpu"))
                .isPositive()
                .isEqualTo(all("jdk.ExecutionSample").size());
        assertThat(weightOf("cpu")).isZero();
        assertThat(lake.rows("SELECT full_name FROM samples JOIN methods USING (method_id) WHERE kind = 'async_cpu'"))
                .contains("Late::main")
                .noneMatch(name -> name.contains("libjvm"));
    }

    @Test
    void cpuTimeSamplesAreAKindOfTheirOwnAndArenaBytesAreKept() throws IOException {
        ingest("late-25.jfr");
        int lost = all("jdk.CPUTimeSamplesLost").stream()
                .mapToInt(event -> event.getInt("lostSamples"))
                .sum();

        assertThat(weightOf("cpu_time")).isEqualTo(all("jdk.CPUTimeSample").size() + lost);
        assertThat(weightOf("cpu"))
                .isPositive()
                .isEqualTo(all("jdk.ExecutionSample").size());
        assertThat(lake.rows("SELECT compile_id, arena_bytes FROM compilations"))
                .containsExactlyInAnyOrderElementsOf(all("jdk.Compilation").stream()
                        .map(event -> event.getInt("compileId") + "|" + event.getLong("arenaBytes"))
                        .toList());
    }

    @Test
    void arenaBytesThatWereNotCountedAreNull() {
        ingest(Fixtures.bytes("zoo-25.jfr"));

        assertThat(lake.rows("SELECT DISTINCT arena_bytes FROM compilations")).containsExactly("null");
    }

    /** Only the start of a synthetic file: the magic and the version 0.9. */
    @Test
    void oraclesOldFormatIsNamedWithWhatToRecord() {
        ingest(Arrays.copyOf(new byte[] {'F', 'L', 'R', 0, 0, 0, 0, 9}, 4096));

        assertThat(summary.files().get(0).status()).isEqualTo(FileStatus.REJECTED);
        assertThat(summary.files().get(0).message()).contains("Oracle JDK 7 or 8", "-XX:+LogCompilation", "8u262");
    }
}
