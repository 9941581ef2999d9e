package dev.jitlake.cli.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.cli.CaptureRig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** From a capture through a plain ingest to the tables. */
@Tag("slow")
class CaptureToLakeIT {
    private static final String MODULE = "--module=java.base";
    private static final String PACKAGE = "--package=java.util.regex";

    private CaptureRig rig;
    private Path lake;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        rig = new CaptureRig(folder);
        lake = folder.resolve("lake");
    }

    @Test
    void forcedCompilationsAreThoseOfTheAccountFailedOnesIncluded() throws IOException {
        rig.capture(MODULE, PACKAGE, "--compiler=c2", "--flag=MaxNodeLimit=1000", "--flag=NodeLimitFudgeFactor=100")
                .succeeded();
        ingest();

        Map<String, List<String>> account = rig.account();
        assertThat(forced("ok")).hasSizeGreaterThan(200).containsExactlyInAnyOrderElementsOf(account.get("compiled"));
        assertThat(forced("failed")).isNotEmpty().containsExactlyInAnyOrderElementsOf(account.get("compile failed"));
        assertThat(rows("SELECT instrumentation, complete, labels['target'], labels['compiler'] FROM runs"))
                .containsExactly("log+jfr,true,java.base/java.util.regex,c2");
        assertThat(rows("SELECT DISTINCT reason FROM inlines WHERE reason_class = 'other'"))
                .isEmpty();
    }

    @Test
    void jfrAloneKnowsWhatWasForcedAndTakesSizesFromTheClassFiles() throws IOException {
        Path classes = rig.compile("""
                class Sums {
                    static int add(int a, int b) { return a + b; }
                    static int twice(int a) { return add(a, a); }
                    static int letters(String s) { return s.length(); }
                }
                """);
        rig.capture("--jar", classes, "--compiler=c1", "--record=jfr").succeeded();
        ingest();

        assertThat(rig.files(".log")).isEmpty();
        assertThat(forced("ok"))
                .containsExactlyInAnyOrderElementsOf(rig.account().get("compiled"));
        // Counted from the instructions: add is two loads, iadd and ireturn.
        assertThat(rows("SELECT method, bytecode_bytes FROM compilations_named WHERE regime = 'forced'"))
                .containsExactlyInAnyOrder("Sums::<init>,5", "Sums::add,4", "Sums::twice,6", "Sums::letters,5");
        assertThat(rows("SELECT callee, callee_bytes FROM inlines_named WHERE depth = 1"))
                .contains("Sums::add,4", "java.lang.String::length,11");
    }

    @ParameterizedTest
    @CsvSource({"c1, C1MaxInlineSize", "c2, MaxInlineSize"})
    void equalFlagsGiveEqualDecisionsAndASweepDoesNot(String compiler, String flag) {
        rig.capture(
                        MODULE,
                        PACKAGE,
                        "--compiler",
                        compiler,
                        "--record=log",
                        "--sweep",
                        flag + "=10,35",
                        "--repeat=2",
                        "--parallel=2")
                .succeeded();
        ingest();

        List<String> passes = rows("""
                SELECT count(*) FILTER (WHERE outcome = 'inlined'),
                    md5(string_agg(concat_ws(' ', compile_id, depth, call_offset, callee, reason), ';' ORDER BY compile_id, ordinal))
                FROM inlines_named GROUP BY labels['%1$s'], labels['repeat'] ORDER BY labels['%1$s'], labels['repeat']
                """.formatted(flag));

        assertThat(passes).hasSize(4);
        assertThat(passes.get(1)).isEqualTo(passes.get(0));
        assertThat(passes.get(3)).isEqualTo(passes.get(2));
        assertThat(inlined(passes.get(2))).isGreaterThan(inlined(passes.get(0)) + 100);
    }

    @Test
    void ingestPassesOverAFailedShard() throws IOException {
        Path classes = rig.compile("class A {} class B { static { Runtime.getRuntime().halt(1); } }");
        assertThat(rig.capture("--jar", classes, "--compiler=c1", "--record=log", "--shard-size=1")
                        .status())
                .isEqualTo(1);
        ingest();

        assertThat(forced("ok")).containsExactly("A::<init>");
        assertThat(rows("SELECT status FROM files")).containsExactly("ok");
        assertThat(rows("SELECT value FROM counters WHERE name = 'capture_shards'"))
                .containsExactly("2");
    }

    @Test
    void theProcessesOfOneShardDoNotMakeUpForAFailedOne() throws IOException {
        String failsTheSecondTime = "mkdir \"$0\" && java -version && java -version";
        rig.capture("--record=log", "--repeat=2", "--", "sh", "-c", failsTheSecondTime, rig.folder.resolve("once"));
        ingest();

        assertThat(rows("SELECT gap, amount FROM run_gaps")).containsExactly("missing-shards,1", "missing-shards,1");
    }

    @Test
    void everyJvmOfAProgramIsOneLabelledRun() throws IOException {
        // Like JMH, it passes its own options on to the fork.
        Path classes = rig.compile("""
                class Forks {
                    public static void main(String[] args) throws Exception {
                        if (args.length == 0) {
                            var command = new java.util.ArrayList<String>();
                            command.add(System.getProperty("java.home") + "/bin/java");
                            command.addAll(java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments());
                            command.addAll(java.util.List.of("-cp", System.getProperty("java.class.path"), "Forks", "fork"));
                            System.exit(new ProcessBuilder(command).inheritIO().start().waitFor());
                        }
                    }
                }
                """);
        rig.capture("--sweep=FreqInlineSize=100", "--", "java", "-cp", classes, "Forks")
                .succeeded();
        ingest();

        assertThat(
                        rows(
                                "SELECT instrumentation, labels['target'], labels['FreqInlineSize'], flags['FreqInlineSize'] FROM runs"))
                .containsExactly("log+jfr,Forks,100,100", "log+jfr,Forks,100,100");
    }

    @ParameterizedTest
    @CsvSource({"log", "jfr"})
    void theProgramsOfOneCommandStayApart(String recorder) throws IOException {
        Path classes = rig.compile("""
                class Tool { public static void main(String[] args) {} }
                class Worker { public static void main(String[] args) {} }
                """);
        String script = "java -cp \"$0\" Tool argument && java -cp \"$0\" Worker";
        rig.capture("--record", recorder, "--", "sh", "-c", script, classes).succeeded();
        ingest();

        assertThat(rows("SELECT labels['target'], program_id FROM runs JOIN run_configurations USING (run_id)"))
                .containsExactlyInAnyOrder("sh,sh Tool", "sh,sh Worker");
    }

    @Test
    void aProgramsFiguresAreItsOwnAndItsSamplesSeeInlinedFrames() throws IOException {
        Path classes = rig.compile("""
                class Loop {
                    static long leaf(long x) { return (x * x + 1) % (x | 7) * 31 / (x | 3) + x * 6364136223846793005L; }
                    static long spin(long x) { for (int i = 0; i < 1000; i++) x = leaf(x) + i; return x + "text".charAt((int) x & 3); }
                    public static void main(String[] args) {
                        long x = 1;
                        for (int i = 0; i < 150_000; i++) x = spin(x);
                        System.exit(x == 42 ? 1 : 0);
                    }
                }
                """);
        rig.capture("--", "java", "-Xbatch", "-cp", classes, "Loop").succeeded();
        ingest();

        // Without a recording, -XX:+PrintCompilation names fewer than 20 methods. With one, about 1,000.
        String methods = "SELECT DISTINCT method FROM compilations_named WHERE status = 'ok' AND regime = ";
        assertThat(rows(methods + "'natural'"))
                .hasSizeLessThan(60)
                .contains("Loop::leaf", "Loop::spin", "java.lang.String::charAt");
        assertThat(rows(methods + "'recorder'")).hasSizeGreaterThan(400);
        assertThat(rows("SELECT DISTINCT reason FROM inlines WHERE reason_class = 'other'"))
                .isEmpty();
        assertThat(rows("SELECT full_name FROM samples JOIN methods USING (method_id) WHERE kind = 'cpu'"
                        + " AND type_name = 'Loop' GROUP BY 1 ORDER BY sum(self_weight) DESC LIMIT 1"))
                .containsExactly("Loop::leaf");

        String debugTables = "SELECT count(jit_settings['DebugNonSafepoints']) FROM runs";
        assertThat(rows(debugTables)).containsExactly("0");
        lake = rig.folder.resolve("without-log");
        CaptureRig.jitlake("ingest", rig.files(".jfr").get(0), "--lake", lake).succeeded();
        assertThat(rows(debugTables)).containsExactly("1");
    }

    @Test
    void forcedC2CompilesEveryArmAndCountsWhatAMissingClassCuts() throws IOException {
        Path classes = rig.compile("""
                class Gone { static int value() { return 1; } }
                class Whole {
                    static int a() { return 1; }
                    static int b() { return 2; }
                    static int c() { return 3; }
                    static int arms(int i) { switch (i) { case 0: return a(); case 1: return b(); default: return c(); } }
                    static int afterUnloaded() { return new java.util.Stack<String>().size() + a(); }
                    static int afterLambda(int i) { java.util.function.IntSupplier f = () -> i; return f.hashCode() + a(); }
                    static int afterConcat(int i) { return ("n" + i).length() + a(); }
                    static int afterGone() { return Gone.value() + a(); }
                }
                """);
        Files.delete(classes.resolve("Gone.class"));

        String summary = rig.capture("--jar", classes, "--compiler=c2", "--record=log")
                .succeeded()
                .out();
        ingest();

        assertThat(rows("SELECT root, count(*) FROM inlines_named WHERE outcome = 'inlined'"
                        + " AND callee IN ('Whole::a', 'Whole::b', 'Whole::c') GROUP BY 1"))
                .containsExactlyInAnyOrder(
                        "Whole::arms,3", "Whole::afterUnloaded,1", "Whole::afterLambda,1", "Whole::afterConcat,1");
        assertThat(summary).contains("1 of them (10.0%) cut short by an unloaded class");
        assertThat(rows("SELECT value FROM counters WHERE name = 'compilations_cut_by_unloaded'"))
                .containsExactly("1");
    }

    private void ingest() {
        CaptureRig.jitlake("ingest", rig.out, "--lake", lake, "--strict").succeeded();
    }

    private List<String> forced(String status) {
        return rows("SELECT method FROM compilations_named WHERE regime = 'forced' AND status = '" + status + "'");
    }

    private List<String> rows(String query) {
        String csv = CaptureRig.jitlake("sql", query, "--lake", lake, "--format=csv")
                .succeeded()
                .out();
        return csv.lines().skip(1).toList();
    }

    private static int inlined(String pass) {
        return Integer.parseInt(pass.split(",")[0]);
    }
}
