package dev.jitlake.jobs;

import static dev.jitlake.jobs.SyntheticLake.cells;
import static dev.jitlake.schemas.Outcome.INLINED;
import static dev.jitlake.schemas.Outcome.REFUSED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.jitlake.jobs.gate.DiffGate;
import dev.jitlake.jobs.gate.Verdict;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.CompileStatus;
import dev.jitlake.schemas.Identity;
import dev.jitlake.schemas.Ids;
import dev.jitlake.schemas.InlineCoverage;
import dev.jitlake.schemas.InlineRow;
import dev.jitlake.schemas.MethodRow;
import dev.jitlake.schemas.Outcome;
import dev.jitlake.schemas.Regime;
import dev.jitlake.schemas.RunRow;
import dev.jitlake.schemas.TailCallRow;
import dev.jitlake.schemas.UsageException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.inference.TTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The rules of a comparison, over synthetic lakes. */
class CompareIT {
    private SyntheticLake lake;
    private int runs;
    private String runtime = "hotspot";
    private CompilationRow compilation;
    private CompilationRow lambda;
    private InlineRow lambdasCall;
    private long lambdas;

    @BeforeEach
    void begin(@TempDir Path folder) {
        lake = new SyntheticLake(folder);
    }

    private RunRow run(String build, String... labels) {
        RunRow run = lake.run("run" + ++runs, runtime);
        run.labels.put("build", build);
        for (int i = 0; i < labels.length; i += 2) {
            run.labels.put(labels[i], labels[i + 1]);
        }
        return run;
    }

    private CompilationRow compile(String method, int codeBytes) {
        return compile(lake.method(method), codeBytes);
    }

    private CompilationRow compile(long methodId, int codeBytes) {
        compilation = lake.compile(methodId);
        compilation.codeBytes = codeBytes;
        compilation.inlineCount = 0;
        return compilation;
    }

    /** A site is inexact without an offset. */
    private InlineRow decide(Integer offset, String callee, Outcome outcome, String reason) {
        InlineRow row = lake.decide(outcome, callee, 40, reason);
        row.callOffset = offset;
        row.siteExact = offset != null;
        row.siteId = Ids.site(
                compilation.methodId, row.siteExact ? offset : -1, row.calleeId, row.siteExact ? 0 : row.ordinal);
        compilation.inlineCount += outcome == INLINED ? 1 : 0;
        return row;
    }

    private long lambda() {
        return lake.add(new MethodRow(++lambdas, Identity.AMBIGUOUS, "run", "A$$Lambda::run", "raw")).methodId;
    }

    private CompilationRow compileLambda(int codeBytes) {
        return compile(lambda(), codeBytes);
    }

    private static Map<String, String> sides(String... more) {
        Map<String, String> parameters = new HashMap<>(Map.of("base", "build=old", "head", "build=new"));
        for (int i = 0; i < more.length; i += 2) {
            parameters.put(more[i], more[i + 1]);
        }
        return parameters;
    }

    private Result job(String name, Map<String, String> parameters) {
        try (Analysis analysis = lake.open()) {
            return analysis.run(Jobs.find(name), parameters);
        }
    }

    @Test
    void aMethodCountsWithItsLastCompilationAndItsMedian() {
        for (int size : new int[] {100, 110, 900}) {
            run("old");
            compile("A::a", 5);
            compile("A::a", size);
            compile("A::a", 7).isOsr = true;
            compile("A::a", 9).status = CompileStatus.FAILED;
            compile("A::gone", 1000);
            compile("A::same", 10);
        }
        run("new");
        compile("A::a", 80);
        compile("A::same", 10);
        compile("A::same", 3000).tier = 3;
        compileLambda(1);

        try (Analysis analysis = lake.open()) {
            assertThat(cells(
                            analysis.run(Jobs.find("diff"), sides()),
                            "tier",
                            "methods_compared",
                            "methods_changed",
                            "methods_base_only",
                            "methods_head_only",
                            "head_inexact",
                            "base_code_bytes",
                            "head_code_bytes"))
                    .containsExactly("3|0|0|0|1|0|null|null", "4|2|1|1|0|1|120|90");
            assertThat(cells(analysis.run(Jobs.find("diff-methods"), sides()), "change", "method", "delta"))
                    .containsExactly("head only|A::same|null", "base only|A::gone|null", "within spread|A::a|-30");
        }
    }

    @Test
    void exactSitesAreMatchedAndTheOthersCounted() {
        for (boolean isNew : new boolean[] {false, true}) {
            run(isNew ? "new" : "old");
            compile("A::a", 100);
            // Two sites that trade verdicts leave every count as it was.
            decide(1, "B::swap", isNew ? INLINED : REFUSED, null);
            decide(2, "B::swap", isNew ? REFUSED : INLINED, null);
            compile("A::b", 100);
            decide(1, "B::why", REFUSED, isNew ? "never executed" : "too big");
            decide(isNew ? 2 : null, "B::loose", isNew ? INLINED : REFUSED, null);
            decide(null, "B::loose", REFUSED, null);
            lake.add(new TailCallRow(compilation.compileId, 1, isNew)).calleeId = lake.method("B::tail");
            compile("A::reordered", 100);
            decide(null, "B::loose", isNew ? INLINED : REFUSED, null);
            decide(null, "B::loose", isNew ? REFUSED : INLINED, null);
            decide(null, "B::loose", INLINED, null).calleeId = lambda();
        }

        try (Analysis analysis = lake.open()) {
            assertThat(cells(
                            analysis.run(Jobs.find("diff"), sides()),
                            "methods_changed",
                            "sites_flipped",
                            "flips_by_count"))
                    .containsExactly("2|4|1");
            assertThat(cells(
                            analysis.run(Jobs.find("diff-sites"), sides()),
                            "kind",
                            "change",
                            "callee",
                            "call_offset",
                            "base_outcome",
                            "head_outcome",
                            "base_n",
                            "head_n"))
                    .containsExactlyInAnyOrder(
                            "inline|flipped|B::swap|1|refused|inlined|1|1",
                            "inline|flipped|B::swap|2|inlined|refused|1|1",
                            "inline|reason|B::why|1|refused|refused|1|1",
                            "inline|flipped|B::loose|null|refused|inlined|1|1",
                            "tail call|flipped|B::tail|null|refused|tail call|1|1");
        }
    }

    /** Each repeat is two shards, and one method is missing from one repeat. */
    private void timedRepeats(String target, String build, double... totals) {
        for (int repeat = 0; repeat < totals.length; repeat++) {
            for (String method : List.of("A::a", "B::b")) {
                run(build, "target", target, "repeat", "r" + repeat);
                compile(method, 1).jitTimeNs = (long) totals[repeat] / 2;
            }
            if (repeat > 0) {
                compile("B::patchy", 1).jitTimeNs = 1_000_000L;
            }
        }
    }

    @Test
    void repeatsGiveWelchsInterval() {
        double[] base = {1000, 1040, 980};
        double[] slow = {1500, 1300, 1420, 1600};
        timedRepeats("slow", "old", base);
        timedRepeats("slow", "new", slow);
        timedRepeats("noisy", "old", base);
        timedRepeats("noisy", "new", 900, 1300);
        timedRepeats("once", "old", base);
        timedRepeats("once", "new", 5000);
        timedRepeats("steps", "old", 2e6, 2e6);
        timedRepeats("steps", "new", 4e6, 4e6);

        Result diff = job("diff", sides("by", "target"));
        assertThat(cells(diff, "target", "time_verdict", "base_repeats", "head_repeats", "n_repeated"))
                .containsExactly(
                        "noisy|within noise|3|2|2",
                        "once|null|null|null|0",
                        "slow|changed|3|4|2",
                        "steps|null|null|null|0");
        Line row = diff.lines().get(2);
        assertThat(row.number("time_ratio"))
                .isCloseTo(StatUtils.geometricMean(slow) / StatUtils.geometricMean(base), within(1e-9));
        // A base moved to either end of the interval is just at the 5% level.
        for (String end : List.of("time_ratio_low", "time_ratio_high")) {
            assertThat(new TTest().tTest(logs(base, row.number(end)), logs(slow, 1)))
                    .isCloseTo(0.05, within(0.001));
        }
    }

    private static double[] logs(double[] totals, double factor) {
        return DoubleStream.of(totals).map(total -> Math.log(total * factor)).toArray();
    }

    @Test
    void regimesAndClocksAreNeverPooled() {
        for (String build : List.of("old", "new")) {
            run(build).instrumentation = "log+jfr";
            compile("A::exact", 1).jitTimeNs = 100L;
            compile("A::coarse", 1).jitTimeNs = 1_000_000L;
            compilation.timeSource = "log";
            compile("A::forced", 1).regime = Regime.FORCED;
        }
        run("new").instrumentation = "jfr";
        compile("A::exact", 1).jitTimeNs = 50L;

        assertThat(cells(
                        job("diff", sides("regime", "all")),
                        "regime",
                        "methods_compared",
                        "n_timed",
                        "head_jit_time_ns"))
                .containsExactly("forced|1|0|null", "natural|2|1|100");
    }

    /** A cell of the matrix whose head is like its base, until the fault changes the head's last run. */
    private void cell(String name, int repeats, Consumer<RunRow> fault) {
        RunRow last = null;
        for (int i = 0; i < 2 * repeats; i++) {
            last = run(i < repeats ? "old" : "new", "fault", name);
            lambda = compileLambda(10);
            lambdasCall = decide(1, "B::b", REFUSED, "too big");
            compile("A::a", 100);
            decide(1, "B::b", REFUSED, "too big");
        }
        fault.accept(last);
    }

    @Test
    void theGateHoldsOnlyForWholeAndEqualSides() {
        cell("none", 3, run -> compilation.jitTimeNs = 5L);
        cell("size", 1, run -> compilation.codeBytes++);
        cell("decision", 1, run -> decide(2, "B::c", REFUSED, "too big"));
        cell("minority", 3, run -> compilation.codeBytes++);
        cell("bailout", 1, run -> compilation.status = CompileStatus.FAILED);
        cell("flaky", 3, run -> compilation.status = CompileStatus.FAILED);
        cell("twin", 1, run -> compileLambda(10));
        cell("verdict", 1, run -> lambdasCall.reason = "never executed");
        cell("extra", 1, run -> compile("A::more", 1));
        cell("lambda", 1, run -> lambda.codeBytes++);
        cell("blind", 1, run -> compilation.inlineCoverage = InlineCoverage.NONE);
        cell("sizeless", 1, run -> compilation.codeBytes = null);
        cell("cut", 1, run -> run.complete = false);
        run("old", "fault", "empty");
        run("new", "fault", "empty");

        try (Analysis analysis = lake.open()) {
            Verdict sound =
                    DiffGate.of(analysis, sides("base", "build=old,fault=none", "head", "build=new,fault=none"));
            assertThat(sound).isEqualTo(new Verdict(1, List.of()));
            assertThat(String.join(
                            "\n", DiffGate.of(analysis, sides("by", "fault")).failures()))
                    .containsPattern("fault=size .* 1 method changed")
                    .containsPattern("fault=decision .* 1 method changed")
                    .containsPattern("fault=minority .* in some runs")
                    .containsPattern("fault=bailout .* on the base only")
                    .containsPattern("fault=flaky .* in some runs")
                    .containsPattern("fault=twin .* without an exact identity")
                    .containsPattern("fault=verdict .* without an exact identity")
                    .containsPattern("fault=extra .* on the head only")
                    .containsPattern("fault=lambda .* without an exact identity")
                    .containsPattern("fault=blind .* could not be checked")
                    .containsPattern("fault=sizeless .* could not be checked")
                    .contains("'head' is partial: 1 run", "Nothing was compared for fault=empty")
                    .doesNotContain("fault=none");
        }
    }

    @Test
    void labelsStayTextAndWrongSidesAreRefused() {
        String odd = "o\"s' :top?";
        for (String build : List.of("old", "new")) {
            run(build, odd, "x', y", "compiler", "mine");
            compile("A::a", build.equals("old") ? 1 : 2);
        }
        try (Analysis analysis = lake.open()) {
            Map<String, String> matrix = sides("by", odd + ",compiler", "base", "build=old," + odd + "=x', y");
            assertThat(cells(analysis.run(Jobs.find("diff-methods"), matrix), odd, "by_compiler", "compiler", "delta"))
                    .containsExactly("x', y|mine|c2|1");
            Map.of(
                            "share 1 run",
                            sides("base", "runtime=hotspot"),
                            "no run has build=nwe",
                            sides("head", "build=nwe"),
                            "no run has a label or flag 'os'",
                            sides("by", "os"))
                    .forEach((message, parameters) -> assertThatThrownBy(
                                    () -> analysis.run(Jobs.find("diff"), parameters))
                            .isInstanceOf(UsageException.class)
                            .hasMessageContaining(message));
        }
    }

    private void swept(int size, int level, int codeBytes) {
        run("any", "target", "t").flags.putAll(Map.of("MaxInlineSize", "" + size, "MaxInlineLevel", "" + level));
        compile("A::a", codeBytes);
    }

    @Test
    void aSweepHoldsTheOtherFlagsAndFollowsTheSameMethods() {
        swept(35, 15, 300);
        swept(35, 15, 310);
        swept(35, 15, 990);
        swept(100, 15, 500);
        compile("A::onlyHere", 7000);
        swept(6, 15, 100);
        swept(35, 2, 200);

        assertThat(cells(job("sweep", Map.of()), "flag", "held", "value", "runs", "n", "n_apart", "code_bytes"))
                .containsExactly(
                        "MaxInlineLevel|target=t|2|1|1|0|200",
                        "MaxInlineLevel|target=t|15|3|1|0|310",
                        "MaxInlineSize|target=t|6|1|1|0|100",
                        "MaxInlineSize|target=t|35|3|1|0|310",
                        "MaxInlineSize|target=t|100|1|1|1|500");
    }

    @Test
    void theLabelOfADotnetKnobIsAFlag() {
        runtime = "coreclr";
        for (String budget : List.of("10", "22")) {
            for (String pgo : List.of("0", "1")) {
                run(budget.equals("10") ? "old" : "new", "JitInlineBudget", budget, "TieredPGO", pgo);
                compile("A::a", Integer.parseInt(budget + pgo));
            }
        }

        assertThat(cells(job("sweep", Map.of()), "flag", "held", "value", "code_bytes"))
                .hasSize(8)
                .contains("JitInlineBudget|TieredPGO=default|22|221", "TieredPGO|JitInlineBudget=10|0|100");
    }

    @Test
    void twoBuildsOfOneReleaseOnASideGetANote() {
        run("old");
        run("old").runtimeVersion = "25.0.4";
        run("new");

        assertThat(job("diff", sides()).notes())
                .filteredOn(note -> note.code().equals("taken-as-repeats"))
                .map(note -> note.arguments().get("key"))
                .containsExactly("runtime_version");
    }
}
