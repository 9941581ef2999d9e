package dev.jitlake.cli.capture;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.cli.CaptureRig;
import dev.jitlake.cli.CaptureRig.Ended;
import dev.jitlake.cli.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** From a real JMH through capture and a plain ingest to {@code tradeoff}. Nothing here depends on a speed. */
@EnabledIfSystemProperty(named = "jmh.live", matches = "true", disabledReason = "needs -Djmh.live=true, as in .ci/run")
class CaptureJmhIT {
    private static final Pattern C2_CODE = Pattern.compile("<task_done success='1' nmsize='([0-9]+)'");

    private static Path jar;

    private CaptureRig rig;
    private Shell shell;

    @BeforeAll
    static void build(@TempDir Path folder) throws IOException {
        jar = BenchmarksJar.buildIn(folder);
    }

    @BeforeEach
    void setUp(@TempDir Path folder) {
        rig = new CaptureRig(folder);
        shell = new Shell(folder.resolve("lake"));
    }

    /** The word JAR stands for {@code -jar} with the benchmarks, and short iterations. */
    private Ended capture(String words, Object... more) {
        List<Object> all = new ArrayList<>();
        for (String word : words.split(" ")) {
            if (word.equals("JAR")) {
                all.addAll(List.of(
                        "-Djmh.ignoreLock=true", "-jar", jar, "-v", "SILENT", "-wi", 0, "-i", 2, "-r", "100ms"));
            } else {
                all.add(word);
            }
        }
        all.addAll(List.of(more));
        return rig.capture(all.toArray());
    }

    /** Some columns of {@code tradeoff}, sorted. */
    private List<String> tradeoff(String columns) {
        Path table = rig.folder.resolve("tradeoff.parquet");
        shell.ok("run", "tradeoff", "--out", table);
        return shell.rows("SELECT " + columns + " FROM '" + table + "' ORDER BY ALL")
                .lines()
                .toList();
    }

    @Test
    void aSweepReachesEveryForkAndGivesAFront() throws IOException {
        capture("--sweep FreqInlineSize=20,325 -- java JAR area pinned -p count=16 -f 2")
                .succeeded();
        shell.ok("ingest", rig.out, "--strict");

        assertThat(rig.files(".jfr")).hasSize(10);
        assertThat(shell.rows("""
                SELECT labels['jmh_role'], instrumentation, count(*), count(*) FILTER (flags['FreqInlineSize'] = labels['FreqInlineSize'])
                FROM runs GROUP BY ALL ORDER BY ALL""").lines()).containsExactly("fork,log+jfr,8,8", "launcher,log+jfr,2,2", ",,2,0");
        List<String> expected = new ArrayList<>();
        for (String method : List.of("area", "pinned")) {
            for (String value : List.of("20", "325")) {
                long ofRecorder =
                        Long.parseLong(shell.rows("""
                        SELECT sum(code_bytes) FROM compilations_named
                        WHERE regime = 'recorder' AND compiler = 'c2' AND labels['FreqInlineSize'] = '%s'
                            AND labels['jmh_benchmark'] = 'sample.Shapes.%s'""".formatted(value, method)).strip());
                expected.add("sample.Shapes." + method + ",FreqInlineSize=" + value + ",2,2,c2,"
                        + (c2BytesOfTwoForks(method, value) - ofRecorder) / 2);
            }
        }
        assertThat(tradeoff("benchmark, configuration, forks, traced_forks, compiler, code_bytes"))
                .isEqualTo(expected);
        assertThat(tradeoff("count(pareto), count(DISTINCT benchmark) FILTER (pareto)"))
                .containsExactly("4,2");
    }

    /** From the logs' own command lines, whatever their labels. Only the forks of pinned have -Xss2m. */
    private long c2BytesOfTwoForks(String method, String value) throws IOException {
        long bytes = 0;
        int forks = 0;
        for (Path file : rig.files(".log")) {
            String log = Files.readString(file, ISO_8859_1);
            if (log.contains("-XX:FreqInlineSize=" + value + " ")
                    && log.contains("=org.openjdk.jmh.runner.ForkedMain")
                    && log.contains("-Xss2m") == method.equals("pinned")) {
                forks++;
                bytes += Stream.of(log.split("<start_compile_thread name='"))
                        .filter(thread -> thread.startsWith("C2"))
                        .flatMap(thread -> C2_CODE.matcher(thread).results())
                        .mapToLong(done -> Long.parseLong(done.group(1)))
                        .sum();
            }
        }
        assertThat(forks).isEqualTo(2);
        return bytes;
    }

    @Test
    void parametersWarmUpForksAndFailuresAreToldApart() {
        Path csv = rig.folder.resolve("mine.csv");
        Ended ended = capture("--record log -- java JAR area broken -wf 1 -f 1 -bm sample -rf=csv -rff", csv)
                .succeeded();
        shell.ok("ingest", rig.out, "--strict");

        assertThat(ended.err()).contains("-rf and -rff are set aside", "a fork failed");
        // JMH goes through the benchmarks by name, and through a parameter's values as they are declared.
        assertThat(shell.rows("""
                SELECT concat_ws(' ', labels['jmh_role'], labels['jmh_mode'], labels['jmh_param_count'])
                FROM runs WHERE kind = 'process' ORDER BY started_at""").lines())
                .containsExactly(
                        "launcher",
                        "warmup sample 16",
                        "fork sample 16",
                        "warmup sample 256",
                        "fork sample 256",
                        "failed",
                        "failed",
                        "failed",
                        "failed");
        assertThat(tradeoff("params, traced_forks")).containsExactly("count=16,1", "count=256,1");
    }

    @Test
    void behindAScriptTheResultIsKeptAndAnOverriddenFlagIsReported() {
        // The fork is known by its loop, which these flags get compiled in so short a run.
        capture(
                        "--flag Tier3BackEdgeThreshold=100 --flag BackgroundCompilation=false --record log"
                                + " --sweep FreqInlineSize=20 -- env java JAR pinned -p count=16 -f 1 -rf json -rff",
                        rig.folder.resolve("mine.json"))
                .succeeded();
        shell.ok("ingest", rig.out, "--strict");

        assertThat(tradeoff("benchmark, traced_forks")).containsExactly("sample.Shapes.pinned,1");
        assertThat(shell.ok("run", "tradeoff").err()).contains("labelled FreqInlineSize=20 ran with FreqInlineSize=77");
    }

    @Test
    void aLaunchThatMeasuresNothingFailsAndParallelOnesAreRefused() {
        assertThat(capture("--parallel=2 -- java -jar", jar).err()).contains("JMH runs one launch at a time");

        Ended ended = capture("--record log -- java JAR broken -p count=16 -f 1");
        assertThat(ended.status()).isEqualTo(1);
        assertThat(ended.err()).contains("JMH measured nothing");
    }
}
