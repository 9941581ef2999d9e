package dev.jitlake.cli.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.cli.CaptureRig;
import dev.jitlake.cli.CaptureRig.Ended;
import dev.jitlake.cli.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Frozen passes of a synthetic program in real VMs. Under -Xbatch, its loops bring C2 code whatever the machine's speed. */
@EnabledOnOs(OS.LINUX)
class CaptureFrozenIT {
    private static final String PROGRAM = """
            import java.net.*;
            import java.util.function.*;

            class Warm {
                static volatile int sink;

                static int callee(int x) { // Larger than MaxInlineSize.
                    return ((x * 31 + (x >> 1)) * 31 + (x >> 2)) * 31 + ((x >> 3) * 31 + (x >> 4)) * 31 + (x >> 5) + x / 7;
                }

                static int root(int x) {
                    return callee(x) + 1;
                }

                public static void main(String[] args) throws Exception {
                    for (int i = 0; i < 20_000; i++) sink = root(i);
                    if (args.length == 0) return;
                    if (args[0].equals("forever")) while (true) sink = root(sink);
                    if (args[0].equals("crowded")) crowd();
                    System.exit(0);
                }

                static Object plugin;

                static void crowd() throws Exception {
                    URL[] path = {Warm.class.getProtectionDomain().getCodeSource().getLocation()};
                    var make = new URLClassLoader(path, null).loadClass("Plugin").getDeclaredConstructor();
                    make.setAccessible(true);
                    plugin = make.newInstance();
                    for (int i = 0; i < 20_000; i++) sink = ((IntUnaryOperator) plugin).applyAsInt(i) + Broken.hot(i);
                    Thread worker = new Thread(() -> { while (true) sink = root(sink); });
                    worker.start();
                }
            }

            class Plugin implements IntUnaryOperator {
                final IntUnaryOperator lambda = x -> x * 3;
                public int applyAsInt(int x) { return lambda.applyAsInt(x) + 2; }
            }

            class Missing {}

            class Broken {
                static int hot(int x) { return x * 5 + 3; }
                static void cold(Missing missing) {}
            }
            """;

    private static final String CALLEE = """
            SELECT labels['FreqInlineSize'], labels['repeat'], outcome FROM inlines_named
            WHERE root = 'Warm::root' AND callee = 'Warm::callee' ORDER BY ALL""";

    private CaptureRig rig;
    private Shell shell;
    private Path classes;

    static Stream<String> jdks() {
        return Stream.concat(Stream.of(CaptureRig.JDK), Stream.ofNullable(System.getProperty("jdk25.home")));
    }

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        rig = new CaptureRig(folder);
        shell = new Shell(folder.resolve("lake"));
        classes = rig.compile(PROGRAM);
        Files.delete(classes.resolve("Missing.class"));
    }

    /** The word WARM stands for the program's command. */
    private Ended frozen(String jdk, String words) {
        Stream<Object> rest = Stream.of(words.split(" "))
                .flatMap(word -> word.equals("WARM")
                        ? Stream.of("--", "java", "-Xbatch", "-cp", classes, "Warm")
                        : Stream.of(word));
        return CaptureRig.jitlake(
                Stream.concat(Stream.of("capture", "hotspot", "--java", jdk, "--out", rig.out, "--frozen"), rest)
                        .toArray());
    }

    private static Object[] words(String line) {
        return Stream.of(line.split(" ")).toArray();
    }

    private List<String> answer(String columns, Object... job) {
        Path table = rig.folder.resolve("answer.parquet");
        shell.ok(Stream.concat(Stream.of("run", "--out", table), Stream.of(job)).toArray());
        return shell.rows("SELECT " + columns + " FROM '" + table + "' ORDER BY ALL")
                .lines()
                .toList();
    }

    @Test
    void eachPassIsARunUnderItsOwnFlag() {
        frozen(CaptureRig.JDK, "--sweep FreqInlineSize=20,325 WARM").succeeded();
        shell.ok("ingest", rig.out, "--strict");

        assertThat(shell.rows(CALLEE).lines()).containsExactly("20,1,refused", "325,1,inlined");
        assertThat(shell.rows("""
                SELECT DISTINCT map_keys(jit_settings)::VARCHAR, flags['FreqInlineSize'], complete, regime, compiler, tier,
                       time_source, jit_time_ns > 0
                FROM runs JOIN compilations USING (run_id) ORDER BY 2""").lines())
                .containsExactly(
                        "\"[BackgroundCompilation, FreqInlineSize, release]\",20,true,frozen,c2,4,cpu,true",
                        "\"[BackgroundCompilation, release]\",325,true,frozen,c2,4,cpu,true");
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource("jdks")
    void passesAgreeThoughAThreadOfTheProgramWouldRunOn(String jdk) {
        String command = "--sweep FreqInlineSize=20,325 --repeat 2 WARM crowded";
        assertThat(frozen(jdk, command).succeeded().err()).contains("out of reflection's reach: 1", "Pass 4/4");
        assertThat(frozen(jdk, command).succeeded().out()).contains("0 recorded, 1 already there");
        shell.ok("ingest", rig.out, "--strict");

        assertThat(shell.rows(CALLEE).lines())
                .containsExactly("20,1,refused", "20,2,refused", "325,1,inlined", "325,2,inlined");
        // A thread that ran while its code was discarded would add to the counts.
        assertThat(shell.rows("SELECT count(DISTINCT call_count) FROM inlines_named WHERE root = 'Warm::root'"))
                .isEqualTo("1");
        assertThat(shell.rows("""
                SELECT max(bytes) / min(bytes) < 1.005
                FROM (SELECT labels['FreqInlineSize'] AS value, sum(code_bytes) AS bytes FROM compilations_named GROUP BY run_id, value)
                GROUP BY value""").lines()).containsExactly("true", "true");
        assertThat(shell.rows("SELECT DISTINCT method FROM compilations_named").lines())
                .contains("Plugin::applyAsInt")
                .anyMatch(method -> method.startsWith("Plugin$$Lambda"))
                .doesNotContain("Broken::hot");
    }

    @Tag("slow")
    @Test
    void jobsCompareWithinAWarmUpAndGiveNoTotalOfTheProgram() throws IOException {
        String sweep = "--sweep FreqInlineSize=20,325";
        frozen(CaptureRig.JDK, sweep + " WARM").succeeded();
        shell.ok("ingest", rig.out);
        Files.move(rig.out, rig.folder.resolve("first"));
        frozen(CaptureRig.JDK, "--sweep MaxInlineSize=35,70 WARM").succeeded();
        shell.ok("ingest", rig.out);
        Files.move(rig.out, rig.folder.resolve("second"));
        rig.capture(words(sweep + " --record log -- java -Xbatch -cp " + classes + " Warm"))
                .succeeded();
        shell.ok("ingest", rig.out);

        assertThat(answer(
                        "flag, value, regime, runs, code_bytes > 0, all_methods > 0, all_code_bytes > 0, tier",
                        "sweep"))
                .filteredOn(row -> row.endsWith(",4"))
                .containsExactly(
                        "FreqInlineSize,20,frozen,1,true,,,4",
                        "FreqInlineSize,20,natural,1,true,true,true,4",
                        "FreqInlineSize,325,frozen,1,true,,,4",
                        "FreqInlineSize,325,natural,1,true,true,true,4",
                        "MaxInlineSize,35,frozen,1,true,,,4",
                        "MaxInlineSize,70,frozen,1,true,,,4");
        assertThat(answer(
                        "regime, sites_flipped > 0, head_code_bytes > 0, head_all_methods, head_all_code_bytes, head_all_jit_time_ns",
                        "diff",
                        "--param",
                        "base=FreqInlineSize=20",
                        "--param",
                        "head=FreqInlineSize=325"))
                .contains("frozen,true,true,,,");
        String sides = "run diff --param regime=frozen --param base=MaxInlineSize=35 --param head=MaxInlineSize=70";
        assertThat(shell.ok(words(sides + " --fail-over code_bytes=1000")).out())
                .doesNotContain("over all methods");
        assertThat(shell.run(words(sides + " --fail-over all_code_bytes=1000")).err())
                .contains("passes have no total");
        assertThat(answer("count(*)", "jit-stats")).containsExactly("2");
        Path report = rig.folder.resolve("report.html");
        shell.ok("report", "--out", report);
        assertThat(report).content().contains("not the program");
    }

    @Tag("slow")
    @Test
    void aProgramBehindAScriptIsHeldAfterItsTimeAndEnded() throws IOException {
        Path script = Files.writeString(
                rig.folder.resolve("start"),
                "java -Xbatch -version; java -Xbatch -cp '" + classes + "' Warm forever\n");
        frozen(CaptureRig.JDK, "--after 4s --sweep FreqInlineSize=20,325 -- sh " + script)
                .succeeded();
        shell.ok("ingest", rig.out, "--strict");

        assertThat(shell.rows(CALLEE).lines()).containsExactly("20,1,refused", "325,1,inlined");
        assertThat(shell.rows("SELECT DISTINCT is_osr, regime FROM compilations ORDER BY ALL")
                        .lines())
                .containsExactly("false,frozen", "true,frozen");
        assertThat(shell.rows("SELECT path FROM files").lines()).hasSize(2);
    }

    @Tag("slow")
    @Test
    void aVmThatDiesInAPassLeavesNoRun() throws IOException {
        Path script = Files.writeString(rig.folder.resolve("start"), """
                cd "$(dirname "$0")"
                java -Xbatch -cp classes Warm &
                until find . -name pass-0002 | grep -q .; do sleep 0.1; done
                kill -9 $!
                """);
        Ended ended = frozen(CaptureRig.JDK, "--repeat 100000 -- sh " + script);

        assertThat(ended.status()).isEqualTo(1);
        assertThat(ended.err()).contains("the VM died at ");
        assertThat(rig.files("pass.log")).isNotEmpty();
        assertThat(shell.run("ingest", rig.out).err()).contains("0 ok");
    }

    @Tag("slow")
    @Test
    void refusesWhatItCannotMeasure() {
        for (String flag : List.of("C1MaxInlineSize=35,70", "TypeProfileLevel=0,111")) {
            Ended ended = frozen(CaptureRig.JDK, "--sweep " + flag + " WARM");
            assertThat(ended.status()).isEqualTo(2);
            assertThat(ended.err()).contains("--frozen cannot sweep " + flag.split("=")[0], "FreqInlineSize");
        }
        assertThat(frozen(CaptureRig.JDK, "--jar " + classes + " --compiler c2").err())
                .contains("--frozen needs a program");
        Ended ended = frozen(CaptureRig.JDK, "--sweep MaxInlineSize=35,70 -- java -Xbatch -version");
        assertThat(ended.status()).isEqualTo(1);
        assertThat(ended.err()).contains("no C2 code");
    }
}
