package dev.jitlake.jobs;

import static dev.jitlake.jobs.SyntheticLake.cells;
import static dev.jitlake.schemas.Outcome.INLINED;
import static dev.jitlake.schemas.Outcome.REFUSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.Regime;
import dev.jitlake.schemas.RunRow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a job keeps apart and what it leaves out, over synthetic lakes. */
class ConfigurationsIT {
    private static final Map<String, String> SIDES = Map.of("base", "build=old", "head", "build=new");

    private SyntheticLake lake;
    private Path folder;
    private int runs;

    @BeforeEach
    void begin(@TempDir Path folder) {
        this.folder = folder;
        lake = new SyntheticLake(folder.resolve("lake"));
    }

    /** Each word is {@code KEY=VALUE}: a setting if it begins with a capital, and else a label. */
    private RunRow run(int release, String... words) {
        RunRow run = lake.run("run" + ++runs);
        run.runtimeVersion = release + ".0.3";
        Map<String, String> settings = new HashMap<>(Map.of("release", Integer.toString(release)));
        for (String word : words) {
            String[] pair = word.split("=", 2);
            (Character.isUpperCase(word.charAt(0)) ? settings : run.labels).put(pair[0], pair[1]);
        }
        run.jitSettings = settings;
        return run;
    }

    private CompilationRow compile(String method, int codeBytes) {
        CompilationRow row = lake.compile(method);
        row.codeBytes = codeBytes;
        row.bytecodeBytes = 10;
        row.inlinedBytes = 0;
        row.inlineCount = 0;
        row.jitTimeNs = codeBytes * 10L;
        return row;
    }

    private Result job(String name, Map<String, String> parameters, String... where) {
        try (Analysis analysis = lake.open(where)) {
            return analysis.run(Jobs.find(name), parameters);
        }
    }

    private static List<String> codes(Result result) {
        return result.notes().stream().map(Note::code).toList();
    }

    @Test
    void rowsComeApartByWhatDiffersAndArePooledOnlyOnRequest() {
        run(25, "target=app", "CICompilerCount=4");
        compile("A::a", 100);
        run(25, "target=app", "CICompilerCount=4");
        compile("A::a", 102);
        run(25, "target=app", "CICompilerCount=4", "MaxInlineSize=70");
        compile("A::a", 300);

        assertThat(cells(job("overview", Map.of()), "configuration", "runs", "code_bytes"))
                .containsExactly("MaxInlineSize=35|2|202", "MaxInlineSize=70|1|300");

        Result pooled = job("overview", Map.of("configurations", "pooled"));
        assertThat(cells(pooled, "runs", "code_bytes")).containsExactly("3|502");
        assertThat(codes(pooled)).containsExactly("pooled");

        Result one = job("overview", Map.of(), "MaxInlineSize=35");
        assertThat(one.columns()).doesNotContain("configuration");
        assertThat(cells(one, "runs", "code_bytes")).containsExactly("2|202");
    }

    @Test
    void aReleaseThatTheTraceDoesNotNameIsNoDefault() {
        run(17, "MaxInlineSize=70");
        compile("A::a", 100);
        lake.run("console").runtimeVersion = null;
        compile("A::a", 400);

        assertThat(cells(job("overview", Map.of()), "configuration", "code_bytes"))
                .containsExactly("release=17, MaxInlineSize=70|100", "release=unknown|400");
    }

    @Test
    void theRecipeOnGrowthComparesEachReleaseWithItself() {
        for (int release : new int[] {17, 25}) {
            run(release, "C1MaxInlineSize=35");
            compile("A::a", 100);
            run(release, "C1MaxInlineSize=70");
            compile("A::a", release == 17 ? 200 : 50);
        }
        assertThat(cells(job("../docs/recipes/growth-spread.sql", Map.of()), "configuration", "median_ratio"))
                .containsExactly("release=17|2.0", "release=25|0.5");
    }

    @Test
    void anyTextMayNameAProgramOrASetting() {
        String odd = "it's \0 \\ ? :top -- \n\"";
        for (String target : List.of(odd, "plain")) {
            run(25, "build=old", "target=" + target, "CompileCommand=" + target);
            compile("A::a", 100);
            run(25, "build=new", "target=" + target, "CompileCommand=" + target);
            compile("A::a", 110);
        }
        assertThat(cells(job("overview", Map.of()), "configuration", "runs"))
                .containsExactly("CompileCommand=" + odd + "|2", "CompileCommand=plain|2");
        assertThat(cells(job("diff", SIDES), "configuration", "head_code_bytes"))
                .containsExactly("CompileCommand=" + odd + "|110", "CompileCommand=plain|110");
    }

    @Test
    void noStatisticAddsUpTwoReleases() {
        for (int release : new int[] {17, 25}) {
            run(release, "target=app");
            for (int i = 1; i <= 3; i++) {
                compile("A::m" + i, 100 * i + release).bytecodeBytes = 10 * i;
                lake.decide(INLINED, "B::small", 5, "inline (hot)");
                lake.decide(REFUSED, "B::big", 500, "hot method too big");
            }
        }
        try (Analysis both = lake.open()) {
            for (String name : List.of(
                    "overview",
                    "inline-reasons",
                    "inline-rate-by-size",
                    "inline-rate-by-root-size",
                    "size-density",
                    "size-vs-time",
                    "costliest-callees",
                    "costliest-compilations")) {
                Result apart = both.run(Jobs.find(name), Map.of());
                for (String release : List.of("17", "25")) {
                    Result alone = both.where("release=" + release).run(Jobs.find(name), Map.of());
                    List<Line> ofRelease = apart.lines().stream()
                            .filter(line -> line.is("configuration", "release=" + release))
                            .toList();
                    assertThat(cells(
                                    new Result(apart.columns(), ofRelease, List.of()),
                                    alone.columns().toArray(String[]::new)))
                            .as(name)
                            .isNotEmpty()
                            .isEqualTo(cells(alone));
                }
            }
        }
    }

    @Test
    void aCorpusSaysHowManyProgramsItSpans() {
        for (String target : List.of("a", "b", "b")) {
            run(25, "target=" + target);
            compile("A::a", 1);
        }
        Result overview = job("overview", Map.of());
        assertThat(cells(overview, "runs", "programs")).containsExactly("3|2");
        assertThat(overview.notes()).singleElement().satisfies(note -> {
            assertThat(note.code()).isEqualTo("programs");
            assertThat(note.arguments()).containsEntry("programs", 2L);
        });
    }

    @Test
    void aSideOfTwoConfigurationsIsNoSetOfRepeats() {
        run(25, "build=old");
        compile("A::a", 100);
        run(25, "build=new");
        compile("A::a", 110);
        run(25, "build=new", "CompileCommand=dontinline B::b");
        compile("A::a", 900);

        assertThat(cells(job("diff", SIDES), "configuration", "base_code_bytes", "head_code_bytes", "head_runs"))
                .containsExactlyInAnyOrder(
                        "CompileCommand=default|100|110|1", "CompileCommand=dontinline B::b|null|null|1");
    }

    @Test
    void aMethodIsComparedWithinItsProgram() {
        for (String build : List.of("old", "new")) {
            run(25, "build=" + build, "target=small");
            compile("Shared::m", build.equals("old") ? 10 : 11);
            run(25, "build=" + build, "target=large");
            compile("Shared::m", build.equals("old") ? 1000 : 1200);
        }
        assertThat(cells(job("diff", SIDES), "methods_compared", "base_code_bytes", "head_code_bytes", "head_programs"))
                .containsExactly("2|1010|1211|2");
        assertThat(cells(job("diff-methods", SIDES), "program", "delta")).containsExactly("large|200", "small|1");
    }

    @Test
    void aSweepLeavesOutAStrangerAndGivesTheWholeProgram() {
        run(25, "target=app");
        compile("A::caller", 1000);
        run(25, "target=app", "FreqInlineSize=100");
        compile("A::caller", 760);
        compile("A::callee", 220);
        run(25, "target=app", "FreqInlineSize=100", "DoEscapeAnalysis=false");
        compile("A::caller", 5000);

        assertThat(cells(
                        job("sweep", Map.of("flag", "FreqInlineSize")),
                        "value",
                        "runs",
                        "code_bytes",
                        "all_methods",
                        "all_code_bytes"))
                .containsExactly("100|1|760|2|980", "325|1|1000|1|1000");
        assertThat(cells(
                        job("diff", Map.of("base", "run_id=run1", "head", "run_id=run2")),
                        "base_code_bytes",
                        "head_code_bytes",
                        "base_all_code_bytes",
                        "head_all_code_bytes"))
                .containsExactly("1000|760|1000|980");
    }

    @Test
    void onlyAChangeBeyondItsSpreadIsRanked() {
        int[][] noisy = {{1000, 5000, 1200}, {4000, 1100, 4500}};
        int[][] steady = {{100, 101, 100}, {140, 141, 140}};
        for (int side = 0; side < 2; side++) {
            for (int repeat = 0; repeat < 3; repeat++) {
                run(25, side == 0 ? "build=old" : "build=new");
                compile("A::noisy", noisy[side][repeat]);
                compile("A::steady", steady[side][repeat]);
            }
        }
        assertThat(cells(job("diff-methods", SIDES), "change", "method", "spread"))
                .containsExactly("regression|A::steady|1", "within spread|A::noisy|4000");
    }

    @Test
    void whatTheRecorderCausedIsLeftOutUnlessAskedFor() {
        run(25);
        compile("A::a", 100);
        compile("jdk.jfr.internal.Type::of", 7000).regime = Regime.RECORDER;

        Result overview = job("overview", Map.of());
        assertThat(cells(overview, "regime", "code_bytes")).containsExactly("natural|100");
        assertThat(codes(overview)).containsExactly("recorder");
        assertThat(cells(job("overview", Map.of("regime", "all")), "regime", "code_bytes"))
                .containsExactly("natural|100", "recorder|7000");
        assertThat(cells(job("jit-stats", Map.of()), "methods_jitted", "code_bytes", "methods_for_recorder"))
                .containsExactly("1|100|1");
    }

    @Test
    void localAndRemoteTimesStayApart() {
        lake.run("client", "openj9");
        for (boolean isRemote : new boolean[] {false, true}) {
            CompilationRow row = compile("A::m" + isRemote, isRemote ? 500 : 10);
            row.timeSource = "vlog";
            row.isRemote = isRemote;
        }
        assertThat(cells(job("overview", Map.of()), "time_source", "jit_time_ns"))
                .containsExactly("vlog|100", "vlog remote|5000");
        assertThat(cells(job("jit-stats", Map.of()), "jit_time_ns", "remote_jit_time_ns"))
                .containsExactly("100|5000");
    }

    @Test
    void aJobOfOnesOwnMayHaveAParameterCalledConfigurations() throws IOException {
        run(25);
        compile("A::a", 100);
        Path own = Files.writeString(
                folder.resolve("own.sql"),
                "-- param: configurations count = 3\nSELECT :configurations * count(*) AS n FROM studied_compilations");
        assertThat(cells(job(own.toString(), Map.of("configurations", "5")))).containsExactly("5");
    }
}
