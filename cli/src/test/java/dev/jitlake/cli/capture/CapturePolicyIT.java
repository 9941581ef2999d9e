package dev.jitlake.cli.capture;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.gson.JsonParser;
import dev.jitlake.cli.CaptureRig;
import dev.jitlake.cli.CaptureRig.Ended;
import dev.jitlake.cli.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.io.TempDir;

/** From a policy through real VMs and a plain ingest to the commands that capture prints. No speed is asserted. */
@Tag("slow")
@EnabledIfSystemProperty(named = "jdk25.home", matches = ".+", disabledReason = "needs -Djdk25.home, as in .ci/run")
class CapturePolicyIT {
    private static final Path RECORDED = Shell.HOME.resolve("docs/policies/recorded.sql");
    private static final String REGEX = "--module java.base --package java.util.regex --roots 80";
    private static final Pattern CODE = Pattern.compile("<task_done success='1' nmsize='([0-9]+)'");

    private CaptureRig rig;
    private Shell shell;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        rig = new CaptureRig(folder);
        shell = new Shell(folder.resolve("lake"));
    }

    private Path policy(String verdict) throws IOException {
        return Files.writeString(
                rig.folder.resolve("mine.sql"), "SELECT site_id, " + verdict + " AS inline FROM sites");
    }

    private Ended capture(Path policy, String words, Object... more) {
        List<Object> all = new ArrayList<>(
                List.of("capture", "hotspot", "--java", System.getProperty("jdk25.home"), "--out", rig.out));
        all.addAll(List.of("--policy", policy));
        all.addAll(List.of(words.split(" ")));
        all.addAll(List.of(more));
        return CaptureRig.jitlake(all.toArray());
    }

    private Ended captureJmh(Path policy, String iterations) throws IOException {
        List<Object> words = new ArrayList<>(List.of(BenchmarksJar.buildIn(rig.folder)));
        words.addAll(List.of(("area -p count=16 -v SILENT -f 1 -bm ss " + iterations).split(" ")));
        return capture(policy, "--frozen -- java -Djmh.ignoreLock=true -Xbatch -jar", words.toArray());
    }

    /** Runs the command that capture printed for a job, and selects from its result. */
    private String printed(Ended capture, String job, String columns) {
        String command = capture.out()
                .lines()
                .map(String::strip)
                .filter(line -> line.startsWith("jitlake run " + job + " "))
                .findFirst()
                .orElseThrow();
        Path table = rig.folder.resolve(job + ".parquet");
        List<Object> words = new ArrayList<>(List.of(command.split(" ")).subList(1, command.split(" ").length));
        words.addAll(List.of("--out", table));
        shell.ok(words.toArray());
        return shell.rows("SELECT " + columns + " FROM '" + table + "' ORDER BY ALL");
    }

    private long codeBytesIn(String pass) throws IOException {
        return CODE.matcher(Files.readString(rig.files(pass + "/pass.log").get(0), ISO_8859_1))
                .results()
                .mapToLong(size -> Long.parseLong(size.group(1)))
                .sum();
    }

    @Test
    void theRecordedVerdictsGiveTheDefaultsSize() throws IOException {
        Ended ended = capture(RECORDED, REGEX).succeeded();
        shell.ok("ingest", rig.out, "--strict");

        assertThat(codeBytesIn("policy")).isCloseTo(codeBytesIn("default"), withinPercentage(1));
        assertThat(JsonParser.parseString(Files.readString(
                                rig.files("jitlake-policy.json").get(0)))
                        .getAsJsonObject()
                        .getAsJsonArray("not_replayed"))
                .as("roots that have the default's size because the default compiled them")
                .hasSizeLessThan(4);
        assertThat(printed(ended, "diff", "methods_compared, base_code_bytes, head_code_bytes"))
                .isEqualTo("80," + codeBytesIn("default") + "," + codeBytesIn("policy"));
        assertThat(Long.valueOf(shell.rows("SELECT count(*) FROM inlines WHERE reason = 'force inline by ciReplay'")))
                .isGreaterThan(100);
        assertThat(capture(RECORDED, REGEX).succeeded().out())
                .isEqualTo(ended.out().replace("1 recorded, 0 already", "0 recorded, 1 already"));
    }

    /** The verdicts depend on earlier ones, and the lake's own reader works out the root's size so far. */
    @Test
    void theFinalTreesAgreeWithThePolicyOrTheSiteIsReported() throws IOException {
        String rule = "tree_bytes_before + callee_bytes <= 200";
        capture(policy("(" + rule + ") IS TRUE"), REGEX).succeeded();
        shell.ok("ingest", rig.out, "--strict");

        String sites = """
                FROM inlines_named WHERE labels['policy'] = 'mine' AND outcome IN ('inlined', 'refused')
                AND reason_class <> 'not direct'""";
        List<String> reported = Pattern.compile("\"site_id\": (-?[0-9]+)")
                .matcher(Files.readString(rig.files("jitlake-policy.json").get(0)))
                .results()
                .map(id -> id.group(1))
                .toList();
        assertThat(shell.rows("SELECT site_id " + sites + " AND (outcome = 'inlined') <> (" + rule + ") IS TRUE")
                        .lines())
                .containsExactlyInAnyOrderElementsOf(reported);
        assertThat(Integer.valueOf(shell.rows("SELECT count(*) " + sites))).isGreaterThan(8 * reported.size());
        assertThat(shell.rows("SELECT count(*) > 0 " + sites + " AND outcome = 'inlined'"
                        + " AND site_id NOT IN (SELECT site_id FROM inlines_named WHERE labels['policy'] = 'default')"))
                .as("a site that a new inline exposed is inlined")
                .isEqualTo("true");
    }

    @Test
    void inliningEverythingEndsAndTellsTheVmsReasons() throws IOException {
        Path classes = rig.compile("""
                class Synthetic {
                    static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
                    static native int outside();
                    static int both(int n) { return fibonacci(n) + outside(); }
                }
                """);
        assertThat(capture(policy("true"), "--jar", classes).succeeded().out())
                .contains("not inlined: recursive inlining is too deep", " 1 not inlined: native method")
                .doesNotContain("Left out");
    }

    /** Each callee has 702 bytes, so the third one uses up the room. */
    @Test
    void aTreeGrowsOnlyByItsLimit() throws IOException {
        Path classes = rig.compile("class Synthetic { static int large(int n) { " + "n = n * 31 + 1;".repeat(100)
                + " return n; } static int root(int n) { " + "n = large(n);".repeat(5) + " return n; } }");
        assertThat(capture(policy("true"), "--jar", classes).succeeded().out())
                .contains(" 2 not inlined: the policy has added 2,000 bytes");
        shell.ok("ingest", rig.out, "--strict");
        assertThat(shell.rows("SELECT count(*), sum(callee_bytes) FROM inlines_named WHERE outcome = 'inlined'"
                        + " AND callee = 'Synthetic::large'"))
                .isEqualTo("3,2106");
    }

    /** The VM is told to crash if one root's compile takes much memory, which it does only with its callee inlined. */
    @Test
    void aProgramStartsAgainWithoutTheRootThatCrashesIt() throws IOException {
        Path classes = rig.compile("""
                class Synthetic {
                    static int large(int[] a, int n) { %s return n; }
                    static int fatal(int[] a, int n) { return large(a, n); }
                    static int steady(int n) { return n * 3; }

                    public static void main(String[] args) {
                        int[] a = new int[16];
                        for (int i = 0; i < 20_000; i++) {
                            steady(fatal(a, i));
                        }
                    }
                }
                """.formatted("n += a[n & 15] / (n | 1);".repeat(200)));
        Ended ended = capture(
                        policy("true"),
                        "-- java -Xbatch -XX:-CreateCoredumpOnCrash -XX:-DumpReplayDataOnError"
                                + " -XX:CompileCommand=MemLimit,Synthetic::fatal,3m~crash -cp",
                        classes,
                        "Synthetic")
                .succeeded();
        assertThat(ended.err()).contains("starting it again");
        assertThat(ended.out()).contains(" 1 it crashes or hangs the VM");
        shell.ok("ingest", rig.out);
        assertThat(shell.rows("SELECT method, count(*) FROM compilations_named"
                        + " WHERE method IN ('Synthetic::fatal', 'Synthetic::steady') GROUP BY ALL"))
                .isEqualTo("Synthetic::steady,2");
    }

    @Test
    void aRootThatNeverSettlesIsLeftOutOfBothRuns() throws IOException {
        Path classes = rig.compile("""
                class Synthetic {
                    static int outer(int n) { return inner(n) + 1; }
                    static int inner(int n) { return leaf(n) + 2; }
                    static int leaf(int n) { return n * 3; }
                }
                """);
        // It inlines a call only while the call's own sites are not in the tree.
        Path contrary = policy("site_id NOT IN (SELECT parent_site_id FROM sites WHERE parent_site_id IS NOT NULL)");
        assertThat(capture(contrary, "--jar", classes).succeeded().out()).contains(" 1 its verdicts still change");
        shell.ok("ingest", rig.out, "--strict");
        assertThat(shell.rows("SELECT method, count(*) FROM compilations_named WHERE method LIKE '%er' GROUP BY ALL"))
                .isEqualTo("Synthetic::inner,2");
    }

    /** A box that is not inlined is allocated, which shows whose code ran. Warm-up goes by counts, not by time. */
    @Test
    void aForkIsMeasuredWithThePolicysCode() throws IOException {
        Ended ended = captureJmh(
                        policy("was_inlined AND callee <> 'sample.Shapes::grow'"),
                        "-prof gc -wi 3 -wbs 50000 -i 2 -bs 50000")
                .succeeded();
        shell.ok("ingest", rig.out, "--strict");

        assertThat(printed(ended, "benchmark-diff", "base_bytes_per_op < 50000, head_bytes_per_op > 50000 * 16 * 16"))
                .isEqualTo("true,true");
        assertThat(printed(ended, "tradeoff", "configuration, traced_forks, regime")
                        .lines())
                .containsExactly("policy=mine,1,frozen", "policy=recorded-verdicts,1,frozen");
        assertThat(shell.rows("SELECT DISTINCT regime FROM compilations WHERE is_osr"))
                .isEqualTo("frozen");
        assertThat(printed(ended, "diff", "sites_flipped > 0")).isEqualTo("true");
        assertThat(rig.files("jitlake-policy.json"))
                .hasSize(2)
                .allSatisfy(
                        file -> assertThat(file).content().doesNotContainPattern("\"root\": \"sample.*\\s+\"after_ns"));
    }

    /** The benchmark is hot after the warm-up, and JMH's loop only in the measurement. */
    @Test
    void aScoreOfTheDefaultsCodeFailsTheLaunch() throws IOException {
        Ended ended = captureJmh(RECORDED, "-wi 1 -wbs 20000 -i 1 -bs 200000");
        assertThat(ended.status()).isEqualTo(1);
        assertThat(ended.err()).contains("a fork of sample.Shapes.area was not warm");
    }

    @Test
    void aProgramGoesOnAndIsToldOfCodeThatWasThrownAway() throws IOException {
        Path classes = rig.compile("""
                class Synthetic {
                    static int steady(int n) { return n * 3; }
                    static int surprised(int n) { return n < 0 ? n / 7 : n + 1; }

                    public static void main(String[] args) throws Exception {
                        for (int i = 0; i < 20_000; i++) {
                            steady(surprised(i));
                        }
                        String runs = "hotspot-pid" + ProcessHandle.current().pid() + "-live";
                        while (!holds(new java.io.File(args[0]), runs)) {
                            Thread.sleep(200);
                        }
                        steady(surprised(-1));
                    }

                    static boolean holds(java.io.File folder, String name) {
                        java.io.File[] files = folder.listFiles();
                        return folder.getName().equals(name)
                                || files != null && java.util.Arrays.stream(files).anyMatch(file -> holds(file, name));
                    }
                }
                """);
        String out = capture(RECORDED, "--frozen --after 2s -- java -Xbatch -cp", classes, "Synthetic", rig.out)
                .succeeded()
                .out();
        assertThat(out)
                .containsPattern("after \\S+ \\S+, Synthetic::surprised \\(uncommon trap\\)")
                .doesNotContain(", Synthetic::steady")
                .containsPattern(
                        "time after the installation:\\s+policy=recorded: [0-9].*\\s+policy=recorded-verdicts: [0-9]");
    }

    @Test
    @EnabledForJreRange(max = JRE.JAVA_20)
    void anOlderJdkIsRefusedBeforeAnythingIsWritten() {
        Ended ended = rig.capture("--module", "java.sql", "--policy", RECORDED);
        assertThat(ended.status()).isEqualTo(2);
        assertThat(ended.err()).contains("--policy needs JDK 21 or later");
        assertThat(rig.out).doesNotExist();
    }
}
