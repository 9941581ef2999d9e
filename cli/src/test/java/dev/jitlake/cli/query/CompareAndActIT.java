package dev.jitlake.cli.query;

import static dev.jitlake.cli.CaptureRig.jitlake;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.cli.CaptureRig;
import dev.jitlake.cli.CaptureRig.Ended;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The gate and the directives, from one real VM to the next. */
@Tag("slow")
class CompareAndActIT {
    private CaptureRig rig;
    private Path lake;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        rig = new CaptureRig(folder);
        lake = folder.resolve("lake");
    }

    @ParameterizedTest
    @CsvSource({"c1, C1MaxInlineSize", "c2, MaxInlineSize"})
    void identicalCapturesDiffToZeroAndAnotherLimitFailsTheGate(String compiler, String flag) throws IOException {
        for (String build : List.of("old", "same", "tuned")) {
            jitlake(
                            "capture",
                            "hotspot",
                            "--java",
                            CaptureRig.JDK,
                            "--module=java.base",
                            "--package=java.util.regex",
                            "--compiler",
                            compiler,
                            "--record=log",
                            "--flag",
                            flag + (build.equals("tuned") ? "=20" : "=35"),
                            "--out",
                            rig.out.resolve("build=" + build))
                    .succeeded();
        }
        jitlake("ingest", rig.out, "--lake", lake, "--strict").succeeded();

        int perCapture = rig.account().get("compiled").size() / 3;
        assertThat(gate("same").succeeded().err()).contains("gate held: zero diffs in " + perCapture + " methods");
        Ended tuned = gate("tuned");
        assertThat(tuned.status()).isEqualTo(4);
        assertThat(tuned.err()).contains("changed in size or in a decision");
        assertThat(jitlake("tree", "Pattern::*", "--base", "build=old", "--head", "build=tuned", "--lake", lake)
                        .succeeded()
                        .out())
                .containsPattern("(?m)^! .* inlined.* → refused: .*\\[" + flag + "]");
    }

    private Ended gate(String head) {
        return jitlake(
                "run",
                "diff",
                "--param",
                "base=build=old",
                "--param",
                "head=build=" + head,
                "--fail-on-diff",
                "--lake",
                lake);
    }

    /**
     * The callee is over both compilers' limits. C1 counts no calls, so its run lasts long enough to be sampled,
     * and the callee has loops, without which JFR gets no stack.
     */
    @ParameterizedTest
    @CsvSource({"4, hot method too big, FreqInlineSize", "1, callee is too large, C1MaxInlineSize"})
    void aVmWithTheDirectivesInlinesTheHotSite(int tier, String reason, String flag) throws Exception {
        Path classes = rig.compile("""
                package p;
                class Hot {
                    static int big(int x, String[] unused) { %s return x; }
                    static int step(int x) { return big(x, null) + 1; }
                    static int other(int x) { return big(x, null) + 2; }
                    public static void main(String[] args) {
                        int x = 1;
                        long end = System.currentTimeMillis() + Long.getLong("millis", 0);
                        do {
                            for (int i = 0; i < 200_000; i++) x = args.length == 0 ? step(x) : other(x);
                        } while (System.currentTimeMillis() < end);
                        System.exit(x == 42 ? 1 : 0);
                    }
                }
                """.formatted("for (int i = 0; i < 3; i++) x += x >>> 3;".repeat(20)));
        List<String> program = List.of("-Xbatch", "-XX:TieredStopAtLevel=" + tier, "-cp", classes.toString(), "p.Hot");
        List<Object> capture = new ArrayList<>(List.of("--", "java", "-Dmillis=" + (tier == 1 ? 1500 : 0)));
        capture.addAll(program);
        rig.capture(capture.toArray()).succeeded();
        jitlake("ingest", rig.out, "--lake", lake).succeeded();
        Path directives = rig.folder.resolve("hot.json");

        Ended hot = jitlake("run", "hot-refusals", "--directives", directives, "--format=csv", "--lake", lake)
                .succeeded();

        assertThat(hot.out()).containsPattern(reason + ",[0-9]+," + flag + ",p.Hot::big,p.Hot::step,2,");
        assertThat(verdicts(program)).contains(reason).doesNotContain("force inline");
        List<String> forced = new ArrayList<>(List.of("-XX:CompilerDirectivesFile=" + directives));
        forced.addAll(program);
        forced.add("through a root that the capture never saw");
        assertThat(verdicts(forced)).contains("force inline by CompileCommand").doesNotContain(reason);
    }

    /** The VM's own words on the calls to {@code big}. */
    private String verdicts(List<String> arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(
                List.of(CaptureRig.JDK + "/bin/java", "-XX:+UnlockDiagnosticVMOptions", "-XX:+PrintInlining"));
        command.addAll(arguments);
        Path output = rig.folder.resolve("inlining.txt");
        Process vm = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(vm.waitFor(2, TimeUnit.MINUTES)).isTrue();
            assertThat(vm.exitValue()).isZero();
        } finally {
            vm.destroyForcibly();
        }
        return Files.readAllLines(output).stream()
                .filter(line -> line.contains("p.Hot::big"))
                .collect(Collectors.joining("\n"));
    }

    @Test
    void theOptionsBelongToTheirJobs() {
        assertThat(jitlake("run", "overview", "--fail-on-diff", "--lake", lake).status())
                .isEqualTo(2);
        assertThat(jitlake("run", "overview", "--directives", "x", "--lake", lake)
                        .status())
                .isEqualTo(2);
        assertThat(jitlake("tree", "a", "--base", "k=v", "--lake", lake).status())
                .isEqualTo(2);
    }
}
