package dev.jitlake.ingest.hotspot.text;

import static dev.jitlake.ingest.hotspot.text.TextFixtures.digestOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.Fixtures;
import dev.jitlake.ingest.TestLake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One VM of the JDK that runs the tests, which writes its log and its text in many ways at once. */
@Tag("slow")
class LiveTextIT {
    private static final Map<String, String> OUTPUTS = Map.of(
            "tid", "tid:filecount=0",
            "all",
                    "time,utctime,uptime,timemillis,uptimemillis,timenanos,uptimenanos,hostname,pid,tid,level,tags:filecount=0",
            "default", ":filecount=0",
            "pid", "time,pid:filecount=0",
            "none", "none:filecount=0",
            "rotated", "uptime,tid,tags:filecount=200,filesize=8k",
            "rotated-none", "none:filecount=200,filesize=8k",
            "overwritten", "uptime,tid:filecount=3,filesize=8k");

    @TempDir
    static Path folder;

    private static TestLake lake;
    private static List<String> digests;

    private static Path file(String kind) {
        return folder.resolve("out/kind=" + kind + "/jit.log");
    }

    @BeforeAll
    static void runAndIngest() throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xbatch",
                "-XX:CICompilerCount=2",
                "-XX:CompileThresholdScaling=0.1",
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:+PrintCompilation",
                "-XX:+PrintInlining",
                "-XX:+LogCompilation",
                "-XX:LogFile=" + folder.resolve("hotspot.log")));
        for (Map.Entry<String, String> output : OUTPUTS.entrySet()) {
            Files.createDirectories(file(output.getKey()).getParent());
            command.add("-Xlog:jit+compilation=debug,jit+inlining=debug:file=\"" + file(output.getKey()) + "\":"
                    + output.getValue());
        }
        command.addAll(List.of("--describe-module", "java.base"));
        Files.createDirectories(file("print").getParent());
        Process vm = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(file("print").toFile())
                .start();
        try {
            assertThat(vm.waitFor(2, TimeUnit.MINUTES)).isTrue();
        } finally {
            vm.destroyForcibly();
        }
        assertThat(vm.exitValue()).isZero();
        Fixtures.write(file("log"), Files.readAllBytes(folder.resolve("hotspot.log")));
        try (Stream<Path> kinds = Files.list(folder.resolve("out"))) {
            lake = TestLake.apart(folder.resolve("lakes"), kinds.toList());
        }
        assertThat(lake.rows("SELECT pid FROM runs WHERE labels['kind'] IN ('all', 'pid')"))
                .containsExactly(Long.toString(vm.pid()), Long.toString(vm.pid()));
        digests = TextFixtures.digests(lake);
    }

    @Test
    void onlyTheThreadAmongTheDecoratorsChangesARow() {
        assertThat(digestOf("all", digests)).isEqualTo(digestOf("tid", digests));
        assertThat(digestOf("default", digests))
                .isEqualTo(digestOf("none", digests))
                .isEqualTo(digestOf("pid", digests));
    }

    @Test
    void rotationChangesNoRow() {
        assertThat(file("rotated").resolveSibling("jit.log.005")).exists();
        assertThat(digestOf("rotated", digests)).isEqualTo(digestOf("tid", digests));
        assertThat(digestOf("rotated-none", digests)).isEqualTo(digestOf("none", digests));
    }

    @Test
    void aLogWhoseStartWasOverwrittenIsOneIncompleteRun() {
        assertThat(lake.row("""
                SELECT complete, count(*), string_agg(message, '') FROM runs JOIN files USING (run_id)
                WHERE labels['kind'] = 'overwritten' GROUP BY run_id, complete"""))
                .matches(
                        "false\\|[34]\\|the start of the process is missing; filecount=0 stops -Xlog from overwriting it");
    }

    @Test
    void mostTreesAreExactAndThoseEqualTheLogs() {
        assertThat(lake.rows(TextFixtures.TREES + """
                SELECT t.kind, avg(t.is_exact::INT) > 0.7, count(*) FILTER (t.is_exact AND t.tree IS DISTINCT FROM l.tree)
                FROM trees t LEFT JOIN trees l ON l.kind = 'log' AND l.compile_id = t.compile_id
                WHERE t.kind <> 'log' GROUP BY ALL""")).hasSize(9).allMatch(row -> row.endsWith("|true|0"));
    }

    @Test
    void besideItsLogATextAddsNoRowsInAnyOrder() throws IOException {
        Path log = Fixtures.write(folder.resolve("beside/hotspot_pid1.log"), Files.readAllBytes(file("log")));
        Path print = Files.copy(file("print"), folder.resolve("beside/stdout.txt"));
        Path bare = Files.copy(file("none"), folder.resolve("beside/jit.txt"));
        Path elsewhere = Files.copy(file("all"), folder.resolve("elsewhere.log"));
        TestLake alone = new TestLake(folder.resolve("alone"));
        alone.ingest(log);
        List<String> expected = alone.digest();
        TestLake textFirst = new TestLake(folder.resolve("text-first"));
        textFirst.ingest(print, bare);
        textFirst.ingest(log);
        alone.ingest(print, bare, elsewhere);

        assertThat(textFirst.digest()).isEqualTo(expected);
        assertThat(alone.digest()).isEqualTo(expected);
        assertThat(alone.rows(
                        "SELECT status FROM files WHERE message LIKE 'from the same process as %hotspot_pid1.log%'"))
                .containsExactly("ok", "ok", "ok");
    }
}
