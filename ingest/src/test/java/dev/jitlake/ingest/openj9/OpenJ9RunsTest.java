package dev.jitlake.ingest.openj9;

import static dev.jitlake.ingest.Fixtures.write;
import static dev.jitlake.ingest.openj9.Reading.fixture;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.Fixtures;
import dev.jitlake.ingest.TestLake;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How synthetic files become the runs of a lake. */
class OpenJ9RunsTest {
    private static final String LOG = fixture("local.vlog");
    private static final String CONSOLE = fixture("local.out");
    private static final String FILES_BY_RUN = "SELECT string_agg(regexp_extract(path, '[^/]*$'), ' ' ORDER BY path)"
            + " FROM files WHERE status <> 'duplicate' GROUP BY run_id ORDER BY 1";

    @TempDir
    Path folder;

    private static String coldCompilations(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> "+ (cold) A.m" + i + "()V @ 00001000-00001040 OrdinaryMethod - QW=1 compThreadID=0\n")
                .collect(joining());
    }

    @Test
    void aConsoleJoinsItsLogInEitherOrderAndCountsOnce() {
        Path log = write(folder.resolve("in/jit.20260105.100000.77"), LOG);
        Path console = write(folder.resolve("in/stderr.txt"), CONSOLE);
        TestLake logFirst = new TestLake(folder.resolve("one"));
        logFirst.ingest(log);
        logFirst.ingest(console);
        TestLake logLast = new TestLake(folder.resolve("other"));
        logLast.ingest(console);
        logLast.ingest(log);

        assertThat(logFirst.digest()).isEqualTo(logLast.digest());
        assertThat(logLast.row("SELECT (SELECT count(*) FROM runs WHERE complete), (SELECT count(*) FROM compilations),"
                        + " count(*), sum(value) FROM counters WHERE name = 'compile_thread_cpu_ms'"))
                .isEqualTo("1|9|2|39");
    }

    @Test
    void filesPairOnlyWhereOneClaimIsBest() {
        String sameCounts = "Level=1 numComp=3\n";
        write(folder.resolve("in/twins/a.1.vlog.20260105.100000.7"), coldCompilations(3));
        write(folder.resolve("in/twins/a.1.out"), "one\n" + sameCounts);
        write(folder.resolve("in/twins/a.2.vlog"), coldCompilations(3).replace("A.", "B."));
        write(folder.resolve("in/twins/a.2.out"), "two\n" + sameCounts);
        write(folder.resolve("in/sides/b.vlog"), coldCompilations(2).replace("QW=1", "QW=0"));
        write(folder.resolve("in/sides/b.out"), "Level=1 numComp=2 numRemoteComp=2\n");
        write(folder.resolve("in/stale/c.vlog"), coldCompilations(40).replace("A.", "C."));
        write(folder.resolve("in/stale/c.out"), "Level=1 numComp=4\n");
        write(folder.resolve("in/late/d.vlog"), coldCompilations(201).replace("A.", "D."));
        write(folder.resolve("in/late/e.out"), "Level=1 numComp=200\n");
        write(folder.resolve("in/cut/f.vlog"), coldCompilations(5));
        write(folder.resolve("in/cut/f.out"), "Level=1 numComp=50\n");
        TestLake lake = new TestLake(folder.resolve("lake"));
        lake.ingest(folder.resolve("in"));

        assertThat(lake.rows(FILES_BY_RUN))
                .containsExactly(
                        "a.1.out a.1.vlog.20260105.100000.7",
                        "a.2.out a.2.vlog",
                        "b.out",
                        "b.vlog",
                        "c.out",
                        "c.vlog",
                        "d.vlog e.out",
                        "f.out f.vlog");
        assertThat(lake.row("SELECT message FROM files WHERE status = 'partial'"))
                .isEqualTo("the log has 5 of the 50 compilations that the statistics count");
    }

    @Test
    void aLogThatGrewReplacesItsRunAndACutCopyIsADuplicate() {
        TestLake lake = new TestLake(folder.resolve("lake"));
        for (int count : new int[] {2, 30, 60}) {
            lake.ingest(write(folder.resolve("in/jit"), coldCompilations(count)));
        }
        lake.ingest(write(folder.resolve("elsewhere/copy"), coldCompilations(25).replace("\n", "\r\n") + "+ (cold) A"));

        assertThat(lake.rows(FILES_BY_RUN)).containsExactly("jit");
        assertThat(lake.row("SELECT count(*) FROM compilations")).isEqualTo("60");
    }

    @Test
    void aMethodHasTheIdThatHotSpotsLogGivesIt() {
        TestLake lake = new TestLake(folder.resolve("lake"));
        lake.ingest(write(folder.resolve("jit"), LOG), Fixtures.path("c1only-17.log"));

        assertThat(lake.row("SELECT count(*), count(DISTINCT (method_id, identity, namespace, type_name, signature))"
                        + " FROM methods WHERE full_name = 'java.lang.String::hashCode'"))
                .isEqualTo("2|1");
    }
}
