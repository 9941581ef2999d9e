package dev.jitlake.ingest.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.Fixtures;
import dev.jitlake.ingest.TestLake;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which compilations the recording caused. */
@Tag("slow")
class RecorderRegimeIT {
    private static final String RECORDERS =
            "SELECT full_name FROM compilations JOIN methods USING (method_id) WHERE regime = 'recorder' ORDER BY compile_id";

    /** Synthetic: a thread, a class and a method, in the order in which they were queued. */
    private static final List<String> REQUESTS = List.of(
            "1 java.lang.Boot a",
            "1 java.lang.Boot b",
            "1 java.lang.Boot c",
            "1 java.util.Shared again",
            "1 java.util.StartUp only",
            "1 jdk.jfr.internal.EventControl last",
            "1 java.util.StartUp tail",
            "1 java.util.Early first",
            "1 App run",
            "2 java.util.Pool work",
            "2 jdk.jfr.internal.instrument.ThrowableTracer trace",
            "1 java.util.Shared again",
            "1 jdk.jfr.internal.consumer.ChunkParser read",
            "3 java.util.Hook dump",
            "3 jdk.jfr.internal.Control stop");

    @TempDir
    Path folder;

    private TestLake lake;

    @BeforeEach
    void newLake() {
        lake = new TestLake(folder.resolve("lake"));
    }

    @Test
    void aLogShowsTheStartUpAndTheRecordersThreads() {
        StringBuilder log = new StringBuilder("<hotspot_log version='160 1' process='1' time_ms='1000'>\n<tty>\n");
        for (int id = 1; id <= REQUESTS.size(); id++) {
            String[] request = REQUESTS.get(id - 1).split(" ", 2);
            log.append("""
                    <writer thread='%s'/>
                    <task_queued compile_id='%2$s' method='%3$s ()V' bytes='5' stamp='0.100'/>
                    <writer thread='9'/>
                    <nmethod compile_id='%2$s' compiler='c1' level='3' method='%3$s ()V' bytes='5' stamp='0.100'/>
                    """.formatted(request[0], id, request[1]));
        }
        lake.ingest(Fixtures.write(folder.resolve("synthetic.log"), log + "</tty>\n</hotspot_log>\n"));

        assertThat(lake.rows(RECORDERS))
                .containsExactly(
                        "java.util.StartUp::only",
                        "jdk.jfr.internal.EventControl::last",
                        "java.util.StartUp::tail",
                        "jdk.jfr.internal.instrument.ThrowableTracer::trace",
                        "java.util.Hook::dump",
                        "jdk.jfr.internal.Control::stop");
    }

    @Test
    void aTextShowsTheStartUpButNoThreads() {
        StringBuilder text = new StringBuilder();
        for (int id = 1; id <= REQUESTS.size(); id++) {
            String[] request = REQUESTS.get(id - 1).split(" ");
            text.append("%7s %4s       3       %s::%s (5 bytes)\n".formatted(100 + id, id, request[1], request[2]));
        }
        lake.ingest(Fixtures.write(folder.resolve("synthetic.txt"), text.toString()));

        assertThat(lake.rows(RECORDERS))
                .containsExactly(
                        "java.util.StartUp::only",
                        "jdk.jfr.internal.EventControl::last",
                        "java.util.StartUp::tail",
                        "jdk.jfr.internal.instrument.ThrowableTracer::trace",
                        "jdk.jfr.internal.Control::stop");
    }

    @ParameterizedTest
    @ValueSource(strings = {"capture", "datasets"})
    void theDriverOfEveryReleaseIsTheRecorders(String module) {
        String driver = "dev.jitlake." + module + ".hotspot.Driver::run";
        String text =
                "    101    1       3       App::run (5 bytes)\n    102    2       3       " + driver + " (5 bytes)\n";
        lake.ingest(Fixtures.write(folder.resolve("synthetic.txt"), text));

        assertThat(lake.rows(RECORDERS)).containsExactly(driver);
    }

    @ParameterizedTest
    @ValueSource(strings = {"zoo-11", "zoo-17", "zoo-21", "zoo-25"})
    void onEachJdkTheProgramKeepsWhatItRuns(String name) {
        lake.ingest(Fixtures.path(name + ".log"), Fixtures.path(name + ".jfr"));

        List<String> recorders = lake.rows(RECORDERS);
        // Zoo reads no annotations, as JFR does to describe its events.
        assertThat(recorders).anyMatch(method -> method.startsWith("sun.reflect."));
        assertThat(lake.row("SELECT count(*) FROM compilations JOIN methods USING (method_id) WHERE regime = 'natural'"
                        + " AND (full_name LIKE 'sun.reflect.annotation.%' OR full_name LIKE 'jdk.jfr.%')"))
                .isEqualTo("0");
        assertThat(recorders).noneMatch(method -> method.startsWith("Zoo"));
        assertThat(lake.rows("SELECT DISTINCT c.regime FROM inlines i JOIN methods m ON m.method_id = i.caller_id"
                        + " JOIN compilations c ON c.method_id = i.callee_id"
                        + " WHERE m.type_name = 'Zoo' AND c.compile_id < 500"))
                .as("the JDK's methods that Zoo calls and JFR's start-up had compiled")
                .containsExactly("natural");
    }
}
