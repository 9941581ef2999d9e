package dev.jitlake.ingest.dotnet.nettrace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.Fixtures;
import dev.jitlake.ingest.TestLake;
import dev.jitlake.ingest.dotnet.WithLake;
import dev.jitlake.ingest.reader.Setting;
import dev.jitlake.ingest.reader.Source;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Synthetic files of version 6 must give the rows of the real trace whose events they hold. */
@Tag("slow")
class Version6IT extends WithLake {
    private static final String REAL = "shapes-tiered-net10";
    private static final String COMPILATIONS =
            "SELECT count(*), sum(hash(t)) FROM (SELECT * EXCLUDE (run_id, regime) FROM compilations%s) t";
    private static final String INLINES =
            "SELECT count(*), sum(hash(t)) FROM (SELECT * EXCLUDE (run_id) FROM inlines%s) t";

    private static Version6 encoder;
    private static TestLake original;

    @BeforeAll
    static void readTheRealTrace(@TempDir Path elsewhere) throws IOException {
        byte[] real = Traces.bytes(REAL);
        encoder = new Version6(
                new Source(REAL, null, real.length, 0, Setting.NONE, () -> new ByteArrayInputStream(real)));
        original = new TestLake(elsewhere);
        original.ingest(Traces.path(REAL));
    }

    private void ingest(byte[] trace) {
        lake.ingest(Fixtures.write(folder.resolve("a.nettrace"), trace));
    }

    @Test
    void oneProcessGivesTheSameRowsInEveryTable() {
        ingest(encoder.ofOneProcess());

        assertThat(lake.digest()).isEqualTo(original.digest());
    }

    @Test
    void eachProcessOfDotNetInAMachinesTraceIsARun() {
        ingest(encoder.ofCollectLinux(0, 70, 80_000));

        assertThat(lake.rows("SELECT pid, instrumentation, lost_events, complete FROM runs ORDER BY pid"))
                .containsExactly("70|nettrace+user_events|0|true", "80000|nettrace+user_events|0|true");
        for (String query : Arrays.asList(COMPILATIONS, INLINES)) {
            for (int pid : new int[] {70, 80_000}) {
                assertThat(lake.row(
                                query.formatted(" WHERE run_id = (SELECT run_id FROM runs WHERE pid = " + pid + ")")))
                        .isEqualTo(original.row(query.formatted("")));
            }
        }
        assertThat(lake.row("SELECT count(*) FROM samples")).isEqualTo("0");
    }

    @Test
    void aLossWithoutAPlaceLeavesNoDecisions() {
        ingest(encoder.ofCollectLinux(3, 70));

        assertThat(lake.row("SELECT count(*), sum(code_bytes), count(inline_count), (SELECT count(*) FROM inlines),"
                        + " (SELECT lost_events FROM runs) FROM compilations"))
                .isEqualTo("122|14790|0|0|3");
        assertThat(lake.row("SELECT status, message FROM files WHERE member = 'process 70'"))
                .startsWith("partial|")
                .contains("lost 3 events");
    }

    @Test
    void aCutFileIsPartialAndOneWithoutDotNetIsRejected() {
        byte[] whole = encoder.ofCollectLinux(0, 70);
        Fixtures.write(folder.resolve("a.nettrace.gz"), Fixtures.gzip(Arrays.copyOf(whole, whole.length - 1000)));
        Fixtures.write(folder.resolve("b.nettrace"), encoder.ofCollectLinux(0));
        lake.ingest(folder);

        assertThat(lake.rows("SELECT status, message FROM files WHERE message IS NOT NULL ORDER BY path"))
                .satisfiesExactly(
                        cut -> assertThat(cut).startsWith("partial|").contains("stops early"),
                        other -> assertThat(other).startsWith("rejected|no process in it has events"));
    }
}
