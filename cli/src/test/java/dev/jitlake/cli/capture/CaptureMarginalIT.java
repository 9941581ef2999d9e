package dev.jitlake.cli.capture;

import static dev.jitlake.cli.CaptureRig.jitlake;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.cli.CaptureRig;
import dev.jitlake.cli.CaptureRig.Ended;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.io.TempDir;

/** {@code capture hotspot --marginal} on synthetic targets, in real VMs. */
class CaptureMarginalIT {
    private static final String JDK_25 = System.getProperty("jdk25.home");

    /** Each {@code twinK} is {@code chain} with its first K inlines, in a VM that does not inline {@code call*}. */
    private static final String CHAIN = """
            class Chain {
                static int[] table = {1, 2, 3};
                static int tiny(int x) { return x + 1; }
                static int outer(int x) { return table[x] / inner(x); }
                static int inner(int x) { return table[x & 1] * 31 + table[x >> 3]; }
                static int chain(int x) { return outer(tiny(x)) + 5; }

                static int callTiny(int x) { return x + 1; }
                static int callOuter(int x) { return table[x] / callInner(x); }
                static int callInner(int x) { return table[x & 1] * 31 + table[x >> 3]; }
                static int outerAlone(int x) { return table[x] / callInner(x); }
                static int twin0(int x) { return callOuter(callTiny(x)) + 5; }
                static int twin1(int x) { return callOuter(tiny(x)) + 5; }
                static int twin2(int x) { return outerAlone(tiny(x)) + 5; }
                static int twin3(int x) { return outer(tiny(x)) + 5; }

                static int twice(int x) { return outer(x) + outer(x + 1); }
                static int checked(int x) { return java.util.Objects.checkIndex(x, 10); }
                static int guilty(int x) { return tiny(x); }

                public static void main(String[] args) { twin0(0); twin1(0); twin2(0); twin3(0); }
            }
            class Broken { static int never = 1 / Chain.tiny(-1); }
            """;

    private final CaptureRig rig;

    CaptureMarginalIT(@TempDir Path folder) {
        rig = new CaptureRig(folder);
    }

    private Ended marginal(String jdk, Object... arguments) {
        return jitlake(Stream.concat(
                        Stream.of("capture", "hotspot", "--java", jdk, "--out", rig.out, "--marginal"),
                        Stream.of(arguments))
                .toArray());
    }

    private void ingest() {
        jitlake("ingest", rig.out, "--strict", "--lake", rig.folder.resolve("lake"))
                .succeeded();
    }

    private List<String> rows(String query) {
        return jitlake("sql", query, "--format", "csv", "--lake", rig.folder.resolve("lake"))
                .succeeded()
                .out()
                .lines()
                .skip(1)
                .toList();
    }

    private List<String> steps(String root) {
        return rows("SELECT callee, status FROM named_steps WHERE root = '" + root + "' ORDER BY step");
    }

    /** From the log of a VM that jitlake has no part in. Fill makes them a multiple of 8. */
    private Map<String, Integer> instructionBytesOfTwins(Path classes) throws IOException, InterruptedException {
        Path log = rig.folder.resolve("twins.log");
        Process vm = new ProcessBuilder(
                        JDK_25 + "/bin/java",
                        "-Xcomp",
                        "-XX:-TieredCompilation",
                        "-XX:CompileCommand=quiet",
                        "-XX:CompileCommand=compileonly,Chain::*",
                        "-XX:CompileCommand=dontinline,Chain::call*",
                        "-XX:CompileCommand=dontinline,Chain::twin*",
                        "-XX:+UnlockDiagnosticVMOptions",
                        "-XX:+LogCompilation",
                        "-XX:LogFile=" + log,
                        "-cp",
                        classes.toString(),
                        "Chain")
                .inheritIO()
                .start();
        assertThat(vm.waitFor()).isZero();
        Map<String, Integer> bytes = new HashMap<>();
        Pattern.compile("<nmethod .*insts_offset='(\\d+)' stub_offset='(\\d+)'.* method='Chain (twin\\d)")
                .matcher(Files.readString(log))
                .results()
                .forEach(code ->
                        bytes.put(code.group(3), Integer.parseInt(code.group(2)) - Integer.parseInt(code.group(1))));
        return bytes;
    }

    @Test
    @Tag("slow")
    @EnabledIfSystemProperty(named = "jdk25.home", matches = ".+")
    void c2GivesTheSizesOfMethodsWrittenWithThoseInlinesAndLosesOnlyTheRootThatCrashesIt() throws Exception {
        Path classes = rig.compile(CHAIN);
        Object[] arguments = {
            "--jar",
            classes,
            "--max-inlines",
            4,
            "--flag",
            "CompileCommand=MemLimit,Chain::guilty,10k~crash",
            "--flag",
            "CreateCoredumpOnCrash=false"
        };

        Ended ended = marginal(JDK_25, arguments).succeeded();
        ingest();

        Map<String, Integer> twins = instructionBytesOfTwins(classes);
        List<String> chain = rows("SELECT code_bytes_before, code_bytes_before + size_delta_bytes FROM measured_inlines"
                + " WHERE root = 'Chain::chain' ORDER BY version");
        assertThat(steps("Chain::chain"))
                .containsExactly("Chain::tiny,measured", "Chain::outer,measured", "Chain::inner,measured");
        assertThat(twins.values()).hasSize(4).doesNotHaveDuplicates();
        for (int step = 0; step < 3; step++) {
            for (int side = 0; side < 2; side++) {
                int padded = twins.get("twin" + (step + side));
                assertThat(Integer.parseInt(chain.get(step).split(",", -1)[side]))
                        .isBetween(padded - 8, padded);
            }
        }
        // The replay file cannot tell the second inner from the first.
        assertThat(steps("Chain::twice"))
                .containsExactly(
                        "Chain::outer,measured",
                        "Chain::inner,measured",
                        "Chain::outer,not_alone",
                        "Chain::inner,not_alone");
        assertThat(rows("SELECT DISTINCT callee FROM measured_inlines WHERE is_force_inline"))
                .containsExactly("java.util.Objects::checkIndex");
        assertThat(rows("SELECT DISTINCT regime, is_natural_size, time_repeats, time_before_ns > 0,"
                        + " time_delta_stderr_ns >= 0, features['arg_count'] > 0 FROM measured_inlines"
                        + " WHERE callee NOT LIKE '%<init>'"))
                .containsExactly("forced,true,3,true,true,true");
        assertThat(
                        rows(
                                "SELECT sum(c.inline_count) - sum(r.inlines_left_out) - (SELECT count(*) FROM inline_steps),"
                                        + " sum(r.inlines_left_out) > 0 FROM compilations c LEFT JOIN step_roots r USING (run_id, compile_id)"))
                .containsExactly("0,true");
        assertThat(ended.err())
                .containsOnlyOnce("the VM died at Chain::guilty(I)I")
                .contains("1 of 2 classes do not load or initialize and are left out, such as Broken");
        // The constructor and the 16 methods, less the guilty one, each once.
        assertThat(rows("SELECT count(*), count(DISTINCT method_id), count(DISTINCT run_id) FROM compilations"))
                .containsExactly("16,16,2");
        assertThat(ended.out()).contains("lie beyond --max-inlines", "could not be added alone", "(100.0%)");
        assertThat(marginal(JDK_25, arguments).succeeded().out())
                .isEqualTo(ended.out().replace("1 recorded, 0 already", "0 recorded, 1 already"));
    }

    @Test
    @Tag("slow")
    void c1IsSteeredByCallee() throws IOException {
        marginal(CaptureRig.JDK, "--jar", rig.compile(CHAIN), "--compiler", "c1")
                .succeeded();
        ingest();

        assertThat(steps("Chain::chain"))
                .containsExactly("Chain::tiny,measured", "Chain::outer,measured", "Chain::inner,measured");
        assertThat(steps("Chain::twice")).hasSize(4).allMatch(step -> step.endsWith(",not_alone"));
        // A callee that only adds one is smaller than its call, and one with range checks is larger.
        assertThat(rows("SELECT DISTINCT callee, size_delta_bytes > 0 FROM measured_inlines WHERE compiler = 'c1'"
                        + " AND root = 'Chain::chain' ORDER BY callee"))
                .containsExactly("Chain::inner,true", "Chain::outer,true", "Chain::tiny,false");
    }

    @Test
    @Tag("slow")
    @EnabledIfSystemProperty(named = "jdk25.home", matches = ".+")
    void aWarmedProgramIsMeasuredThroughLambdasAndAcrossClassLoaders() throws IOException {
        Path classes = rig.compile("""
                import java.util.*;
                import java.util.function.*;
                class Warm {
                    static class Order implements Comparator<Object> {
                        public int compare(Object a, Object b) { return 42; }
                    }
                    static IntUnaryOperator next = x -> x * 3 + 1;
                    static int step(int x) { return next.applyAsInt(x); }
                    public static void main(String[] args) {
                        Order order = new Order();
                        for (int i = 0; i < 50_000; i++) {
                            step(Objects.compare("a", "b", order));
                        }
                    }
                }
                """);
        marginal(
                        JDK_25,
                        "--",
                        "java",
                        "-Xbatch",
                        "-XX:CompileCommand=quiet",
                        "-XX:CompileCommand=compileonly,Warm::step",
                        "-XX:CompileCommand=compileonly,java.util.Objects::compare",
                        "-cp",
                        classes,
                        "Warm")
                .succeeded();
        ingest();

        assertThat(steps("Warm::step"))
                .containsExactly("Warm$$Lambda::applyAsInt,measured", "Warm::lambda$static$0,measured");
        assertThat(steps("java.util.Objects::compare")).containsExactly("Warm$Order::compare,measured");
        assertThat(rows("SELECT DISTINCT regime, is_natural_size FROM measured_inlines"))
                .containsExactly("frozen,true");
    }

    /** The three are compiled in the order big, leaf, caller, and the sleeping thread has to be suspended. */
    @Test
    @Tag("slow")
    @EnabledIfSystemProperty(named = "jdk25.home", matches = ".+")
    void aRootKeepsItsCodeWhenItsInlineIsMeasuredAndAFailedShardKeepsItsRoots() throws IOException {
        Path classes = rig.compile("""
                class Late {
                    static int[] table = {1, 2, 3, 4};
                    static int leaf(int x) { return x + 1; }
                    static int big(int x) { return x % 20 == 0 ? leaf(x) : table[x & 3] / table[x >> 2 & 3]; }
                    static int caller(int x) { return big(x) + leaf(x); }
                    public static void main(String[] args) throws Exception {
                        new java.util.Timer(true);
                        for (int i = 0; i < 20_000; i++) big(i);
                        for (int i = 0; i < 20_000; i++) leaf(i);
                        for (int i = 0; i < 20_000; i++) caller(i);
                        System.exit(new java.io.File(args[0]).createNewFile() ? 3 : 0);
                    }
                }
                """);
        Object[] arguments = Stream.concat(
                        Stream.of(("-- java -Xbatch -XX:-TieredCompilation -XX:InlineSmallCode=20"
                                        + " -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,Late::*"
                                        + " -XX:CompileCommand=exclude,Late::main -XX:CompileCommand=inline,Late::leaf")
                                .split(" ")),
                        Stream.of("-cp", classes, "Late", rig.folder.resolve("has-run")))
                .toArray();

        assertThat(marginal(JDK_25, arguments).err()).contains("exited with status 3");
        assertThat(marginal(JDK_25, arguments).succeeded().err()).contains("Resuming: 3 roots");
        ingest();

        assertThat(rig.files("pass.log")).hasSize(1);
        assertThat(rows("SELECT m.full_name FROM compilations JOIN methods m USING (run_id, method_id)"
                        + " ORDER BY compile_id"))
                .containsExactly("Late::big", "Late::leaf", "Late::caller");
        assertThat(rows("SELECT reason FROM inlines WHERE outcome = 'refused'"))
                .containsExactly("already compiled into a big method");
    }

    @Test
    @Tag("slow")
    void aTimeoutIsNoCrashOfTheRoot() throws IOException {
        Ended ended = marginal(
                CaptureRig.JDK, "--jar", rig.compile(CHAIN), "--compiler", "c1", "--timings", 100_000, "--timeout", 4);

        assertThat(ended.status()).isEqualTo(1);
        assertThat(ended.err()).contains("still running after 4 s (--timeout)").doesNotContain("died");
    }

    @Test
    @EnabledForJreRange(max = JRE.JAVA_20)
    void anOlderJdkIsRefusedBeforeAnythingRuns() {
        Ended ended = marginal(System.getProperty("java.home"), "--", "java", "-version");

        assertThat(ended.status()).isEqualTo(2);
        assertThat(ended.err()).contains("--marginal needs JDK 21 or later");
        assertThat(rig.out).doesNotExist();
    }
}
