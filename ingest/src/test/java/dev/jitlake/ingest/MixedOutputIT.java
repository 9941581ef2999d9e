package dev.jitlake.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.bdn.Bdn;
import dev.jitlake.ingest.reader.Setting;
import dev.jitlake.ingest.reader.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files in which benchmark results and JITs share a console. */
class MixedOutputIT {
    private static final String LOG = fixture("benchmarkdotnet/synthetic/Shop.Carts-20240101-120000.log");
    private static final String PRINTED = "     30    1       3       java.lang.Object::<init> (1 bytes)\n";
    private static final String SUMMARY = "   1: JIT compiled Carts:Parse() [FullOpts, IL size=30, code size=20]\n";
    private static final String NOT_READ = ", which is not read; save the two outputs apart";

    @TempDir
    Path folder;

    private static String fixture(String name) {
        try {
            return Files.readString(Fixtures.HOME.resolve("fixtures").resolve(name));
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    /** The log, with another name for its first case, and other lines in each launch. */
    private static String log(String method, String lines) {
        return LOG.replace("Parse", method).replace("// Launch: 1 / 1\n", "// Launch: 1 / 1\n" + lines);
    }

    private void write(String name, String text) {
        Fixtures.write(folder.resolve("in").resolve(name), text.getBytes(UTF_8));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLogGivesItsResultsAndNamesTheRest(boolean onCluster) {
        write("a.log", log("A", PRINTED));
        write("b.log", log("B", SUMMARY));
        write("c.log", log("C", "") + fixture("openj9/local.vlog"));
        write("d.log", SUMMARY + ("build output ".repeat(1000) + "\n").repeat(100) + log("D", ""));
        write("e.log", LOG.substring(0, LOG.indexOf("WorkloadResult")) + SUMMARY);
        TestLake lake = new TestLake(folder.resolve("lake")).on(onCluster ? new CopyingCluster(1) : null);
        lake.ingest(folder.resolve("in"));

        assertThat(lake.rows("""
                SELECT format, status, (SELECT sum(n) FROM benchmarks b WHERE b.run_id = f.run_id), message
                FROM files f ORDER BY path"""))
                .containsExactly(
                        "bdn-log|ok|114|also holds hotspot-print" + NOT_READ,
                        "bdn-log|ok|114|also holds disasm-summary" + NOT_READ,
                        "bdn-log|ok|114|also holds openj9-text" + NOT_READ,
                        "bdn-log|ok|114|also holds disasm-summary" + NOT_READ,
                        "bdn-log|partial|null|line 26: the log ends within a case; no case is complete;"
                                + " also holds disasm-summary" + NOT_READ);
    }

    @Test
    void aTableGivesWayToWhatCanBeRead() {
        String table = "Method;Mean\nA;1.5 ms\n\n";
        write("a.txt", PRINTED + table);
        write("b.txt", table + SUMMARY);
        write("c.txt", table.replace("1.5", "1,102") + SUMMARY.replace("Parse", "Add"));
        write("d.txt", table + " ".repeat(30) + "@ 17   java.lang.String::isLatin1 (19 bytes)   inline\n");
        TestLake lake = new TestLake(folder.resolve("lake"));
        lake.ingest(folder.resolve("in"));

        assertThat(lake.rows("SELECT format, message FROM files ORDER BY path"))
                .satisfiesExactly(
                        a -> assertThat(a).startsWith("hotspot-print|").endsWith("also holds bdn-table" + NOT_READ),
                        b -> assertThat(b).isEqualTo("disasm-summary|also holds bdn-table" + NOT_READ),
                        c -> assertThat(c).startsWith("disasm-summary|also holds another format (line 2: Mean"),
                        d -> assertThat(d).startsWith("bdn-table|also holds hotspot-print (has inline decisions"));
    }

    @Test
    void theTextOfOneJitNamesThatOfTheOthers() {
        String openJ9 = fixture("openj9/local.vlog");
        write("a.txt", SUMMARY + PRINTED);
        write("b.txt", openJ9 + PRINTED.replace("Object", "Number") + SUMMARY);
        write("c.txt", SUMMARY + openJ9);
        write("d.txt", PRINTED.replace("Object", "Record"));
        TestLake lake = new TestLake(folder.resolve("lake"));
        lake.ingest(folder.resolve("in"));

        assertThat(lake.rows("SELECT format, message FROM files ORDER BY path"))
                .containsExactly(
                        "hotspot-print|also holds disasm-summary" + NOT_READ,
                        "hotspot-print|also holds disasm-summary" + NOT_READ + "; also holds openj9-text" + NOT_READ,
                        "disasm-summary|also holds openj9-text" + NOT_READ,
                        "hotspot-print|null");
    }

    @Test
    void aConsoleThatRepeatsTheLogFileStillNamesTheRest() {
        write("a.log", LOG);
        write("console.txt", log("Parse", SUMMARY));
        IngestSummary summary = new TestLake(folder.resolve("lake")).ingest(folder.resolve("in"));

        assertThat(summary.runsAdded()).isEqualTo(1);
        assertThat(summary.notes())
                .singleElement()
                .asString()
                .endsWith("console.txt: also holds disasm-summary" + NOT_READ);
    }

    @ParameterizedTest
    @ValueSource(strings = {"zoo-17.log", "zoo-17.jfr", "killed-17/hs_c20487_pid20471.log"})
    void hotSpotsOwnFilesAreNotSearchedForResults(String name) throws IOException {
        Source closed = new Source("/trace", null, 0, 0, Setting.NONE, new Source.Unreadable("opened"));
        assertThat(new Bdn().probe(closed, Arrays.copyOf(Fixtures.bytes(name), 8192)))
                .isEmpty();
    }
}
