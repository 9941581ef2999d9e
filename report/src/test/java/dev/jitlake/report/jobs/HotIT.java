package dev.jitlake.report.jobs;

import static dev.jitlake.jobs.SyntheticLake.cells;
import static dev.jitlake.schemas.Outcome.INLINED;
import static dev.jitlake.schemas.Outcome.REFUSED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonParser;
import dev.jitlake.jobs.Jobs;
import dev.jitlake.jobs.SyntheticLake;
import dev.jitlake.jobs.hot.Directives;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.tree.FoundTrees;
import dev.jitlake.report.OneSection;
import dev.jitlake.schemas.AllocationRow;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.DeoptRow;
import dev.jitlake.schemas.EliminationKind;
import dev.jitlake.schemas.EliminationRow;
import dev.jitlake.schemas.Fate;
import dev.jitlake.schemas.FrameSampleRow;
import dev.jitlake.schemas.FrameType;
import dev.jitlake.schemas.Identity;
import dev.jitlake.schemas.InlineRow;
import dev.jitlake.schemas.MethodRow;
import dev.jitlake.schemas.Outcome;
import dev.jitlake.schemas.RunRow;
import dev.jitlake.schemas.SampleKind;
import dev.jitlake.schemas.SampleRow;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules of the jobs on hot code, and of the directives, over synthetic lakes. */
class HotIT {
    private SyntheticLake lake;

    @BeforeEach
    void begin(@TempDir Path folder) {
        lake = new SyntheticLake(folder);
    }

    private SampleRow own(SampleKind kind, String method, long weight) {
        SampleRow row = lake.add(new SampleRow(kind, lake.method(method)));
        row.selfWeight = weight;
        row.totalWeight = weight;
        return row;
    }

    private SampleRow inside(String caller, int offset, String callee, long weight) {
        SampleRow row = lake.add(new SampleRow(SampleKind.CPU, lake.method(caller)));
        row.callOffset = offset;
        row.calleeId = lake.method(callee);
        row.totalWeight = weight;
        return row;
    }

    private InlineRow decide(Outcome outcome, String caller, int offset, String callee, String reason, long calls) {
        InlineRow row = lake.decide(outcome, callee, 100, reason);
        row.callerId = lake.method(caller);
        row.callOffset = offset;
        row.callCount = calls;
        return row;
    }

    @Test
    void aMethodsShareIsOfItsOwnSamples() {
        lake.run("stock").isCensored = true;
        own(SampleKind.CPU, "A::busy", 6);
        own(SampleKind.CPU, "A::greedy", 2);
        own(SampleKind.ALLOC, "A::greedy", 1000);
        inside("A::main", 1, "A::busy", 6);
        try (Analysis analysis = lake.open()) {
            assertThat(cells(analysis.run(Jobs.find("hot-methods"), Map.of()), "method", "cpu_share", "alloc_share"))
                    .containsExactly("A::busy|0.75|0.0", "A::greedy|0.25|1.0");
            assertThat(cells(
                            analysis.run(Jobs.find("hot-methods"), Map.of("measure", "alloc", "top", "1")),
                            "method",
                            "cpu_share"))
                    .containsExactly("A::greedy|0.25");
        }
    }

    @Test
    void theSamplesOfTwoSamplersAreNeverAddedUp() {
        run("usual", "app");
        own(SampleKind.CPU, "A::busy", 5);
        run("both", "app");
        own(SampleKind.CPU, "A::busy", 100);
        own(SampleKind.CPU_TIME, "A::busy", 3).callOffset = 1;
        own(SampleKind.CPU_TIME, "A::other", 1);
        lake.compile("A::busy");
        decide(REFUSED, "A::busy", 1, "A::big", "too big", 7);
        try (Analysis analysis = lake.open()) {
            assertThat(job(analysis, "hot-methods", "sampler", "method", "cpu_share", "n_cpu"))
                    .containsExactly("null|A::busy|1.0|5", "cpu_time|A::busy|0.75|4", "cpu_time|A::other|0.25|4");
            assertThat(job(analysis, "hot-refusals", "sampler", "samples", "n_cpu"))
                    .containsExactly("cpu_time|3|4");
        }
    }

    @Test
    void aFlagHasTheNameThatTheRunsJdkKnows() {
        run("old", "app").runtimeVersion = "11.0.30+7";
        lake.compile("A::busy").compiler = "c1";
        decide(REFUSED, "A::busy", 1, "A::big", "callee is too large", 7);
        try (Analysis analysis = lake.open()) {
            assertThat(job(analysis, "inline-reasons", "flag")).containsExactly("MaxInlineSize");
            assertThat(job(analysis, "hot-refusals", "flag", "flag_value")).containsExactly("MaxInlineSize|35");
        }
    }

    @Test
    void aMethodWhoseCodeWasInvalidatedIsNotMerelyWarmingUp() {
        run("one", "app");
        lake.compile("A::relinked").fate = Fate.INVALIDATED;
        FrameSampleRow frame = lake.add(new FrameSampleRow(SampleKind.CPU, lake.method("A::relinked")));
        frame.rootId = frame.methodId;
        frame.frameType = FrameType.INTERPRETED;
        frame.weight = 9;
        try (Analysis analysis = lake.open()) {
            assertThat(job(analysis, "hot-tiers", "why")).containsExactly("deoptimized");
        }
    }

    @Test
    void theLogOfARemovalOutranksTheInferredCodeOfASample() {
        run("one", "app");
        CompilationRow code = lake.compile("A::local");
        code.eliminationCount = 1;
        EliminationRow removal = lake.add(new EliminationRow(code.compileId, EliminationKind.ALLOCATION));
        removal.methodId = code.methodId;
        AllocationRow sample = lake.add(new AllocationRow(code.methodId));
        sample.compileId = code.compileId;
        sample.sampledBytes = 4096;
        try (Analysis analysis = lake.open()) {
            assertThat(job(analysis, "allocations", "verdict", "top_tier_bytes", "sampled_bytes"))
                    .containsExactly("removed|0|4096");
        }
    }

    @Test
    void aStormInCodeOfUnknownFateHasNoCountOfDiscards() {
        run("old", "app");
        int code = lake.compile("A::storms").compileId;
        for (int i = 0; i < 100; i++) {
            lake.add(new DeoptRow(code)).action = "none";
        }
        try (Analysis analysis = lake.open()) {
            assertThat(job(analysis, "deopt-loops", "loop", "discards", "n")).containsExactly("storm|null|100");
        }
    }

    private RunRow run(String id, String target) {
        RunRow run = lake.run(id);
        run.labels.put("target", target);
        return run;
    }

    private static List<String> job(Analysis analysis, String name, String... columns) {
        return cells(analysis.run(Jobs.find(name), Map.of()), columns);
    }

    private void profile(long busy, long other) {
        own(SampleKind.CPU, "B::busy", busy);
        own(SampleKind.CPU, "B::other", other);
        inside("A::a", 1, "B::busy", busy);
        lake.compile("A::a");
        decide(REFUSED, "A::a", 1, "B::busy", "too big", 5);
    }

    @Test
    void aShareIsOfOneProgramInOneConfiguration() {
        run("first", "app");
        profile(20, 20);
        run("repeat", "app");
        profile(40, 0);
        run("tuned", "app").flags.put("MaxInlineSize", "70");
        profile(10, 90);
        run("other", "tool");
        profile(100, 300);
        try (Analysis analysis = lake.open()) {
            String[] shares = {
                "app|MaxInlineSize=35|0.75|80", "app|MaxInlineSize=70|0.1|100", "tool|MaxInlineSize=35|0.25|400"
            };
            assertThat(job(analysis, "hot-methods", "program", "configuration", "cpu_share", "n_cpu"))
                    .hasSize(6)
                    .contains(shares);
            assertThat(job(analysis, "hot-refusals", "program", "configuration", "sample_share", "n_cpu"))
                    .containsExactly(shares);
            assertThat(analysis.run(Jobs.find("hot-refusals"), Map.of()).notes())
                    .noneMatch(note -> note.code().equals("programs"));
            assertThat(analysis.narrowed(List.of("target=tool"))
                            .run(Jobs.find("hot-methods"), Map.of())
                            .columns())
                    .doesNotContain("program", "configuration");
        }
    }

    @Test
    void theReportShowsEachProgramApart() {
        run("one", "app");
        profile(30, 10);
        run("other", "tool");
        profile(100, 300);
        try (Analysis analysis = lake.open()) {
            assertThat(OneSection.HOT.of(analysis).select("#hot").text())
                    .contains("HotSpot, app, n = 40 samples", "HotSpot, tool, n = 400 samples", "by 40 CPU samples")
                    .doesNotContain("440");
        }
    }

    @Test
    void aWaitingThreadIsNoCpuTimeInRowsOfEitherFormat() {
        for (boolean isOld : new boolean[] {true, false}) {
            lake.run("r" + isOld, "coreclr").labels.put("target", "app");
            own(SampleKind.CPU, "A::compute", 10).nativeWeight = 0L;
            inside("A::main", 0, "A::compute", 10).nativeWeight = 0L;
            if (isOld) {
                own(SampleKind.CPU, "A::sleep", 30).nativeWeight = 30L;
                inside("A::main", 0, "A::sleep", 30).nativeWeight = 30L;
            } else {
                own(SampleKind.NATIVE, "A::sleep", 30);
            }
            lake.compile("A::main").compiler = "ryujit";
            lake.decide(REFUSED, "A::compute", 500, "too many il bytes").limitFlag = "JitExtDefaultPolicyMaxILProf";
            lake.decide(REFUSED, "A::sleep", 500, "too many il bytes");
        }
        try (Analysis analysis = lake.open()) {
            Result methods = analysis.run(Jobs.find("hot-methods"), Map.of());
            assertThat(cells(methods, "method", "cpu_share", "n_cpu")).containsExactly("A::compute|1.0|20");
            assertThat(methods.sentences()).anyMatch(note -> note.startsWith("60 samples"));
            assertThat(job(analysis, "hot-refusals", "callee", "sample_share", "flag", "forceable"))
                    .containsExactly("A::compute|1.0|JitExtDefaultPolicyMaxILProf|false");
        }
    }

    @Test
    void aSampleAtACallCountsAndAnIndirectCallHasAllItsTargets() {
        lake.run("r");
        own(SampleKind.CPU, "A::a", 50).callOffset = 1;
        // Of the 30 stacks through this site, recursion took 10 through both targets.
        inside("A::a", 2, "B::impl", 25).siteWeight = 30L;
        inside("A::a", 2, "C::impl", 15).siteWeight = 30L;
        own(SampleKind.CPU, "A::a", 3).callOffset = 3;
        inside("A::a", 3, "B::rare", 4).siteWeight = 47L;
        inside("A::a", 3, "B::usual", 40).siteWeight = 47L;
        own(SampleKind.CPU, "A::a", 99).callOffset = 4;
        lake.compile("A::a");
        decide(REFUSED, "A::a", 1, "I::empty", "virtual call", 0);
        decide(REFUSED, "A::a", 2, "I::impl", "virtual call", 0);
        decide(INLINED, "A::a", 3, "B::usual", "inline (hot)", 0);
        decide(REFUSED, "A::a", 3, "B::rare", "too big", 0);
        try (Analysis analysis = lake.open()) {
            assertThat(job(analysis, "hot-refusals", "callee", "samples"))
                    .containsExactly("I::empty|50", "I::impl|30", "B::rare|7");
            assertThat(cells(analysis.run(Jobs.find("hot-refusals"), Map.of("top", "1")), "place", "callee"))
                    .containsExactly("1|I::empty", "3|B::rare");
        }
    }

    @Test
    void forceableIsFalseWhereALaterTestOfC2Fails() {
        lake.run("r");
        lake.compile("A::a");
        String reason = "hot method too big";
        decide(REFUSED, "A::a", 1, "B::fits", reason, 9).treeBytesBefore = 7899;
        decide(REFUSED, "A::a", 2, "B::overflows", reason, 8).treeBytesBefore = 7900;
        decide(REFUSED, "A::a", 3, "B::huge", reason, 7).calleeBytes = 8804;
        decide(REFUSED, "A::a", 4, "B::unknown", reason, 6).calleeBytes = null;
        decide(REFUSED, "A::a", 5, "B::deep", reason, 5).depth = 16;
        decide(REFUSED, "A::a", 6, "B::deeper", reason, 4).depth = 17;
        decide(REFUSED, "A::a", 7, "B::annotated", reason, 3);
        decide(REFUSED, "A::a", 8, "B::annotated", "don't inline by annotation", 0);
        try (Analysis analysis = lake.open()) {
            assertThat(job(analysis, "hot-refusals", "forceable"))
                    .containsExactly("true", "false", "false", "null", "true", "false", "false");
        }
    }

    @Test
    void aSiteCountsOncePerRunAndOnlyInTheLastCompilations() {
        for (String run : new String[] {"first", "second"}) {
            run(run, "app").flags.put("FreqInlineSize", "90");
            own(SampleKind.CPU, "B::b", 10);
            inside("A::a", 1, "B::b", 4);
            inside("A::a", 2, "B::b", 5);
            inside("A::a", 3, "B::impl", 3);
            inside("A::a", 3, "B::other", 2);
            lake.compile("A::a");
            decide(REFUSED, "A::a", 2, "B::b", "too big", 9000);
            lake.compile("A::a");
            decide(REFUSED, "A::a", 1, "B::b", "hot method too big", 70);
            decide(INLINED, "A::a", 2, "B::b", "inline (hot)", 9000);
            decide(REFUSED, "A::a", 3, "B::virtual", "virtual call", 1);
            decide(REFUSED, "A::a", 4, "B::unsampled", "inlining too deep", 500);
            decide(REFUSED, "A::a", 5, "B::cold", "never executed", 0);
            lake.compile("A::outer");
            decide(REFUSED, "A::a", 1, "B::b", "hot method too big", 80);
            lake.compile("A::lucky");
            decide(INLINED, "A::a", 1, "B::b", "inline (hot)", 99);
        }
        try (Analysis analysis = lake.open()) {
            assertThat(cells(
                            analysis.run(Jobs.find("hot-refusals"), Map.of()),
                            "callee",
                            "samples",
                            "sample_share",
                            "call_count",
                            "bytes_over",
                            "flag",
                            "flag_value",
                            "n_refused",
                            "n_inlined",
                            "forceable"))
                    .containsExactly(
                            "B::b|8|0.4|160|10|FreqInlineSize|90|4|2|true",
                            "B::virtual|6|0.3|2|null|null|null|2|0|false",
                            "B::unsampled|0|0.0|1000|null|MaxInlineLevel|15|2|0|false");
            assertThat(cells(analysis.run(Jobs.find("hot-refusals"), Map.of("measure", "calls")), "callee"))
                    .containsExactly("B::unsampled", "B::b", "B::virtual");
            assertThat(cells(
                            analysis.run(Jobs.find("hot-refusals"), Map.of("reason_class", "not direct")),
                            "callee",
                            "samples"))
                    .containsExactly("B::virtual|6");
        }
    }

    @Test
    void oneTierIsListedWithWhatTheOthersInlined() {
        lake.run("r");
        lake.compile("A::top");
        decide(REFUSED, "A::a", 1, "B::b", "hot method too big", 70);
        CompilationRow profiled = lake.compile("A::low");
        profiled.compiler = "c1";
        profiled.tier = 3;
        decide(INLINED, "A::a", 1, "B::b", "inline", 5);
        decide(REFUSED, "A::a", 2, "B::c", "callee is too large", 5);
        try (Analysis analysis = lake.open()) {
            assertThat(cells(analysis.run(Jobs.find("hot-refusals"), Map.of()), "tier", "callee", "n_inlined"))
                    .containsExactly("4|B::b|1", "3|B::c|0");
            assertThat(cells(
                            analysis.run(Jobs.find("hot-refusals"), Map.of("tier", "4")),
                            "tier",
                            "callee",
                            "n_inlined"))
                    .containsExactly("4|B::b|1");
        }
    }

    @ParameterizedTest
    @CsvSource({"36, MaxInlineSize, 65", "35, MaxInlineSize or FreqInlineSize, null"})
    void tooBigHasALimitOnlyWhileHotSitesHaveAHigherOne(String hotLimit, String flag, String bytesOver) {
        lake.run("r").flags.put("FreqInlineSize", hotLimit);
        lake.compile("A::a");
        decide(REFUSED, "A::a", 1, "B::b", "too big", 9000);
        try (Analysis analysis = lake.open()) {
            assertThat(cells(analysis.run(Jobs.find("hot-refusals"), Map.of()), "flag", "bytes_over"))
                    .containsExactly(flag + "|" + bytesOver);
            assertThat(cells(analysis.run(Jobs.find("inline-reasons"), Map.of()), "flag"))
                    .containsExactly(flag);
            assertThat(cells(FoundTrees.of(analysis, "A::a", Map.of()).table(), "flag"))
                    .containsExactly(flag);
        }
    }

    @Test
    void c1sLimitFallsWithDepth() {
        lake.run("r");
        CompilationRow compilation = lake.compile("A::a");
        compilation.compiler = "c1";
        compilation.tier = 1;
        for (int depth : new int[] {1, 2, 4, 20}) {
            decide(REFUSED, "A::a", depth, "B::b", "callee is too large", 100 - depth).depth = depth;
        }
        try (Analysis analysis = lake.open()) {
            assertThat(cells(analysis.run(Jobs.find("hot-refusals"), Map.of()), "limit_bytes", "bytes_over", "samples"))
                    .containsExactly("35|65|null", "31|69|null", "24|76|null", "6|94|null");
        }
    }

    private long method(long id, Identity identity, String name, String signature) {
        lake.add(new MethodRow(id, identity, name, name, name)).signature = signature;
        return id;
    }

    @Test
    void theDirectiveHoldsForEveryRootAndKeepsTheRunsCommands() {
        lake.run("r");
        CompilationRow compilation = lake.add(new CompilationRow(1000, method(1, Identity.EXACT, "p.A::a", "([I)V")));
        compilation.compiler = "c2";
        compilation.tier = 4;
        lake.compile("p.A::unused");
        long[] callees = {
            method(2, Identity.EXACT, "p.B$C::<init>", "(Lp/A;)V"),
            method(3, Identity.EXACT, "p.B::b", "()J"),
            method(4, Identity.EXACT, "p.B::a \"test\" *", "()V"),
            method(5, Identity.AMBIGUOUS, "p.A$$Lambda::run", "()V")
        };
        for (long callee : callees) {
            InlineRow row = decide(REFUSED, "", (int) callee, "", "too big", 7);
            row.compileId = 1000;
            row.callerId = 1L;
            row.calleeId = callee;
        }
        decide(REFUSED, "p.A::unused", 1, "", "disallowed by CompileCommand", 0).calleeId =
                method(6, Identity.EXACT, "p.B::kept", "()V");
        try (Analysis analysis = lake.open()) {
            Directives directives = Directives.of(analysis, analysis.run(Jobs.find("hot-refusals"), Map.of()));
            assertThat(directives.sites()).isEqualTo(2);
            assertThat(JsonParser.parseString(directives.json())).isEqualTo(JsonParser.parseString("""
                    [{"match": "*.*", "c2": {"inline": ["+p/B$C.<init>(Lp/A;)V", "+p/B.b()J", "-p/B.kept()V"]}}]"""));
            assertThat(directives.json()).contains("<init>");

            Result none = analysis.run(Jobs.find("hot-refusals"), Map.of("reason_class", "cold"));
            assertThatThrownBy(() -> Directives.of(analysis, none)).hasMessageContaining("no directives");
        }
    }
}
