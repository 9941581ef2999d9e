package dev.jitlake.ingest.hotspot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.Fixtures;
import dev.jitlake.ingest.IngestSummary;
import dev.jitlake.ingest.TestLake;
import dev.jitlake.schemas.FileStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which files become one run. The variants with another pid or start are edits of real traces. */
class PairingIT {
    @TempDir
    Path folder;

    private TestLake lake(String name) {
        return new TestLake(folder.resolve("lakes/" + name));
    }

    private Path copy(String fixture, String to) {
        return Fixtures.write(folder.resolve(to), Fixtures.bytes(fixture));
    }

    /** One log under the pid and start of another. */
    private static String disguised(String log, String as, long laterMs) {
        Matcher header =
                Pattern.compile("process='([0-9]+)' time_ms='([0-9]+)'").matcher(Fixtures.text(as));
        assertThat(header.find()).isTrue();
        return header.pattern()
                .matcher(Fixtures.text(log))
                .replaceFirst("process='" + header.group(1) + "' time_ms='"
                        + (Long.parseLong(header.group(2)) + laterMs) + "'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"zoo-8", "zoo-11", "bulk-17-c2"})
    void aLogAndItsRecordingGiveTheSameRowsInAnyOrder(String name) {
        Path log = copy(name + ".log", "a/x");
        Path jfr = copy(name + ".jfr", "b/y");
        lake("together").ingest(log, jfr);
        lake("log-first").ingest(log);
        IngestSummary second = lake("log-first").ingest(jfr);
        lake("jfr-first").ingest(jfr);
        lake("jfr-first").ingest(log);

        assertThat(second.runsReplaced()).isEqualTo(1);
        assertThat(lake("together").row("SELECT instrumentation FROM runs")).isEqualTo("log+jfr");
        for (String other : List.of("log-first", "jfr-first")) {
            assertThat(lake(other).digest()).isEqualTo(lake("together").digest());
            assertThat(lake(other).rows("FROM files ORDER BY path"))
                    .isEqualTo(lake("together").rows("FROM files ORDER BY path"));
        }
    }

    @Test
    void aKilledVmsFilesMayArriveOneByOneAndFromOtherFolders() {
        lake("together").ingest(Fixtures.HOTSPOT.resolve("killed-25"));
        TestLake lake = lake("apart");

        lake.ingest(
                copy("killed-25/hs_c20642_pid20623.log", "tmp/c1"), copy("killed-25/chunk.jfr", "repository/chunk"));
        assertThat(lake.row("SELECT count(DISTINCT run_id), count(*) - count(DISTINCT compile_id) FROM compilations"))
                .isEqualTo("1|0");
        lake.ingest(copy("killed-25/hotspot.log", "work/main"));
        lake.ingest(copy("killed-25/hs_c20641_pid20623.log", "tmp/c2"));

        assertThat(lake.digest()).isEqualTo(lake("together").digest());
    }

    @Test
    void aKilledVmsLogAloneSaysWhereItsTasksAre() {
        IngestSummary summary = lake("l").ingest(Fixtures.path("killed-17/hotspot.log"));

        assertThat(summary.files().get(0).message()).contains("hs_c20487_pid20471.log", "hs_c20488_pid20471.log");
    }

    @Test
    void theRecordingNamesC1sRealCallee() {
        lake("log").ingest(Fixtures.path("javac-25.log"));
        lake("both").ingest(Fixtures.path("javac-25.log"), Fixtures.path("javac-25.jfr"));
        String tooLarge =
                "SELECT count(*) FILTER (callee_bytes <= 6), count(*) - count(callee_bytes) FROM inlines WHERE reason = 'callee is too large'";

        String[] alone = lake("log").row(tooLarge).split("\\|");
        String[] merged = lake("both").row(tooLarge).split("\\|");

        // No callee of at most C1MaxTrivialSize bytes can be too large.
        assertThat(List.of(alone[0], merged[0])).containsOnly("0");
        assertThat(Integer.parseInt(merged[1])).isLessThan(Integer.parseInt(alone[1]) / 2);
    }

    @Test
    void twoProcessesWithOnePidAndOneStartStayTwoRuns() {
        Fixtures.write(
                folder.resolve("in/a.log"),
                Fixtures.text("c1only-17.log")
                        .replaceFirst("process='[0-9]+' time_ms='[0-9]+'", "process='1' time_ms='5000'"));
        Fixtures.write(
                folder.resolve("in/b.log"),
                Fixtures.text("c2only-25.log")
                        .replaceFirst("process='[0-9]+' time_ms='[0-9]+'", "process='1' time_ms='5000'"));

        lake("l").ingest(folder.resolve("in"));

        assertThat(
                        lake("l")
                                .rows(
                                        "SELECT pid, count(*) FROM runs JOIN compilations USING (run_id) WHERE status = 'ok' GROUP BY run_id, pid"))
                .containsExactlyInAnyOrder("1|79", "1|78");
    }

    @Test
    void aRecordingDoesNotPairWithAnotherProcessOfItsPid() {
        lake("l")
                .ingest(
                        Fixtures.path("bulk-17-c2.jfr"),
                        Fixtures.write(folder.resolve("other.log"), disguised("zoo-8.log", "bulk-17-c2.log", 30)));
        assertThat(lake("l").rows("SELECT instrumentation FROM runs")).containsExactlyInAnyOrder("log", "jfr");

        lake("l").ingest(Fixtures.path("bulk-17-c2.log"));
        assertThat(lake("l").rows("SELECT instrumentation, runtime_version LIKE '17%' FROM runs"))
                .containsExactlyInAnyOrder("log|false", "log+jfr|true");
    }

    @Test
    void ofTwoLogsWithTheSameCompilesTheTimesDecideOrNothingDoes() {
        Path later = Fixtures.write(folder.resolve("later.log"), disguised("bulk-17-c2.log", "bulk-17-c2.log", 700));
        Path earlier =
                Fixtures.write(folder.resolve("earlier.log"), disguised("bulk-17-c2.log", "bulk-17-c2.log", -700));

        lake("clear").ingest(Fixtures.path("bulk-17-c2.jfr"), Fixtures.path("bulk-17-c2.log"), later);
        lake("ambiguous").ingest(Fixtures.path("bulk-17-c2.jfr"), earlier, later);

        assertThat(lake("clear")
                        .row("SELECT instrumentation FROM runs JOIN files USING (run_id) WHERE path LIKE '%later.log'"))
                .isEqualTo("log");
        assertThat(lake("clear").row("SELECT count(*) FROM runs")).isEqualTo("2");
        assertThat(lake("ambiguous").row("SELECT message FROM files WHERE format = 'jfr'"))
                .contains("stays a run of its own", "earlier.log", "later.log");
        assertThat(lake("ambiguous").row("SELECT count(*) FROM runs")).isEqualTo("3");
    }

    @Test
    void aRunWhoseFileIsGoneStaysUntilTheFileIsBack() throws IOException {
        TestLake lake = lake("l");
        Path log = copy("zoo-8.log", "first/zoo.log");
        lake.ingest(log);
        List<String> before = lake.digest();
        Path moved = Files.move(log, folder.resolve("moved.log"));
        Path jfr = copy("zoo-8.jfr", "zoo.jfr");

        IngestSummary summary = lake.ingest(jfr);
        assertThat(summary.files().get(0).message())
                .contains(log.toString(), "can no longer be read; the stored run stays");
        assertThat(lake.digest()).isEqualTo(before);

        lake.ingest(jfr, moved);
        assertThat(lake.row("SELECT instrumentation FROM runs")).isEqualTo("log+jfr");
        assertThat(lake.rows("SELECT status FROM files JOIN runs USING (run_id) ORDER BY path"))
                .containsExactly("duplicate", "ok", "ok");
    }

    @Test
    void aCorruptRecordingLeavesItsLogARun() {
        byte[] jfr = Fixtures.bytes("zoo-8.jfr");
        Arrays.fill(jfr, 20_000, 21_000, (byte) 0xFF);

        IngestSummary summary =
                lake("l").ingest(Fixtures.path("zoo-8.log"), Fixtures.write(folder.resolve("zoo.jfr"), jfr));

        assertThat(summary.count(FileStatus.REJECTED)).isEqualTo(1);
        assertThat(lake("l").row("SELECT instrumentation FROM runs")).isEqualTo("log");
    }

    @Test
    void theRecordingFillsInForACutLog() {
        String log = Fixtures.text("bulk-17-c2.log");

        lake("l")
                .ingest(
                        Fixtures.path("bulk-17-c2.jfr"),
                        Fixtures.write(folder.resolve("cut.log"), log.substring(0, log.length() - 100_000)));

        assertThat(lake("l")
                        .row(
                                "SELECT count(*), sum(bytecode_bytes), sum(inline_count), count(code_bytes) < 342, min(regime)"
                                        + " FROM compilations WHERE status = 'ok'"))
                .isEqualTo("342|13080|178|true|forced");
    }
}
