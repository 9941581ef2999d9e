package dev.jitlake.ingest.hotspot.jfr;

import dev.jitlake.ingest.jvm.CallSite;
import dev.jitlake.ingest.jvm.CompileTask;
import dev.jitlake.ingest.jvm.Compilers;
import dev.jitlake.ingest.jvm.InlineTree;
import dev.jitlake.ingest.jvm.ReplacedCalls;
import dev.jitlake.ingest.jvm.RunMethod;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.InlineCoverage;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Gives tasks the trees of a recording's decisions. It changes nothing but the task, and so may run on any thread.
 *
 * @param methods by the recording's numbers
 */
record RecordedTrees(Recording recording, IntFunction<@Nullable RunMethod> methods, String sizeSource) {
    void addTo(CompileTask task, RecordedCompile compile) {
        if (Compilers.JVMCI.equals(task.row.compiler)) {
            addJvmciDecisions(task, compile);
        } else if (recording.hasDecisions() || recording.inliningEnabled) {
            addTree(task, compile);
        }
    }

    private void addTree(CompileTask task, RecordedCompile compile) {
        CompilationRow row = task.row;
        JfrTreeBuilder built = new JfrTreeBuilder(task.method, sizeSource, Compilers.C1.equals(row.compiler));
        built.tree.sites.ensureCapacity(compile.decisionCount());
        for (int i = 0; i < compile.decisionCount(); i++) {
            built.add(
                    methods.apply(compile.caller(i)),
                    compile.offset(i),
                    methods.apply(compile.callee(i)),
                    recording.verdicts.get(compile.verdict(i)));
        }
        task.tree = built.tree;
        row.inlineCoverage = compile.succeeded && built.whole && !recording.mayLackDecisions(compile)
                ? InlineCoverage.ALL
                : InlineCoverage.PARTIAL;
        if (Compilers.C2.equals(row.compiler) && row.inlineCoverage == InlineCoverage.ALL) {
            ReplacedCalls.findChains(built.tree, (method, site) -> method.equals(site.caller));
        }
        built.tree.placeSites();
    }

    /**
     * Graal reports a body's calls before it decides on the body, and also if it then drops it, so its events make no
     * tree. Its parser first reports as refused each call that it leaves to the inliner.
     */
    void addJvmciDecisions(CompileTask task, RecordedCompile compile) {
        InlineTree tree = new InlineTree(task.method, CallSite.UNKNOWN, true, sizeSource);
        Map<List<Integer>, Deque<CallSite>> leftByParser = new HashMap<>();
        for (int i = 0; i < compile.decisionCount(); i++) {
            CallSite site = new CallSite(recording.verdicts.get(compile.verdict(i)), methods.apply(compile.callee(i)));
            site.caller = methods.apply(compile.caller(i));
            site.offset = compile.offset(i);
            site.bytes = site.callee == null ? CallSite.UNKNOWN : site.callee.bytes();
            Deque<CallSite> left = leftByParser.computeIfAbsent(
                    List.of(compile.caller(i), site.offset), unused -> new ArrayDeque<>(1));
            if (site.verdict.isUnexplained()) {
                left.push(site);
            } else if (!left.isEmpty()) {
                left.pop().superseded = true;
            }
            tree.sites.add(site);
        }
        if (!tree.sites.isEmpty()) {
            task.tree = tree;
            task.row.inlineCoverage = InlineCoverage.PARTIAL;
        }
    }
}
