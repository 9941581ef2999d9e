package dev.jitlake.ingest.hotspot.log;

import dev.jitlake.ingest.hotspot.log.TaskDictionary.Definition;
import dev.jitlake.ingest.jvm.CallSite;
import dev.jitlake.ingest.jvm.CompileTask;
import dev.jitlake.ingest.jvm.Compilers;
import dev.jitlake.ingest.jvm.Elimination;
import dev.jitlake.ingest.jvm.InlineTree;
import dev.jitlake.ingest.jvm.JvmType;
import dev.jitlake.ingest.jvm.ReplacedCalls;
import dev.jitlake.ingest.jvm.Verdict;
import dev.jitlake.ingest.jvm.VirtualCall;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.EliminationKind;
import dev.jitlake.schemas.InlineCoverage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Rebuilds a task's inline tree from the nesting of its {@code <parse>} elements. It keeps a frame for each open one.
 * Take a root {@code a} that inlines {@code b}, in which the call of {@code c} is refused:
 *
 * <pre>{@code
 * element                             method  effect
 * <parse method='a'>                  enter   a new tree; the frames are [a]
 *   <bc bci='4'/>                     moveTo  a is at offset 4
 *   <call method='b' count='900'/>    call    b waits for a verdict
 *   <inline_success reason='inline'/> decide  site 1: a calls b at 4, inlined
 *   <parse method='b'>                enter   site 1 awaits this body; the frames are [a, b]
 *     <bc bci='1'/>                   moveTo  b is at offset 1
 *     <call method='c' count='3'/>    call
 *     <inline_fail reason='too big'/> decide  site 2, below site 1: b calls c at 1, refused
 *   </parse>                          leave   the frames are [a]
 * </parse>                            leave
 * }</pre>
 *
 * Two things break this nesting. A late inline is parsed after the root has ended, and {@link LateInline} finds its
 * place. And after a {@code <failure>} the root may be parsed again, which starts the tree anew.
 *
 * <p>In the end the bodies decide what was inlined: early JDK 7 logs no {@code <inline_success>}, and C2 need not parse
 * what it has accepted.
 */
final class LogTreeBuilder {
    /** A frame of the path to a late inline, outermost first. */
    record Step(Definition method, int offset) {}

    private final CompileTask task;
    private final LogScanner scanner;
    private final boolean isC1;
    private final List<ParseFrame> frames = new ArrayList<>();
    private final Map<Long, CallSite> delayed = new HashMap<>();

    private final List<Elimination> eliminations = new ArrayList<>();

    /** Stands in outside any parse: for a late inline's site, or for a call that JDK 8 logs with no context. */
    private ParseFrame outside = new ParseFrame(null, null);

    private int attempts = 1;
    private boolean attemptFailed;
    private boolean bodyWithoutCall;

    LogTreeBuilder(CompileTask task, LogScanner scanner) {
        this.task = task;
        this.scanner = scanner;
        this.isC1 = Compilers.C1.equals(task.row.compiler);
    }

    private ParseFrame top() {
        return frames.isEmpty() ? outside : frames.get(frames.size() - 1);
    }

    void enter(Definition method) throws CorruptTraceException {
        if (frames.size() == InlineTree.MAX_DEPTH) {
            throw scanner.corrupt("inlines nest more than " + InlineTree.MAX_DEPTH + " deep, the limit");
        }
        if (frames.isEmpty() && (task.tree == null || attemptFailed)) {
            frames.add(new ParseFrame(startAttempt(method).root, method));
            return;
        }
        CallSite site = top().awaiting(method, isC1);
        site = site != null ? site : silentSuccess(method, top());
        bodyWithoutCall |= site == null;
        if (site != null) {
            site.hasBody = true;
            // C1 logs the declared target with the call, and the resolved one only here.
            site.callee = method.method();
            site.bytes = method.bytes();
            if (site.callerScale != null) {
                site.callerScale.saw(site.callCount * site.profileFactor, scanner.element.decimal(Attribute.USES));
            }
        }
        frames.add(new ParseFrame(site, method));
    }

    private InlineTree startAttempt(Definition root) {
        attempts += task.tree == null ? 0 : 1;
        attemptFailed = false;
        bodyWithoutCall = false;
        delayed.clear();
        eliminations.clear();
        outside = new ParseFrame(null, null);
        task.tree = new InlineTree(task.method, root.bytes(), false, "log");
        return task.tree;
    }

    /** Takes a body for the verdict on the call that leads to it. */
    private @Nullable CallSite silentSuccess(Definition body, ParseFrame frame) throws CorruptTraceException {
        if (!frame.reopenCallTo(body, isC1)) {
            return null;
        }
        decide(Verdict.of(true, null));
        return frame.decided;
    }

    /** Takes a {@code <parse_done>}, which only C2 writes with the size of its graph. */
    void parsed() throws CorruptTraceException {
        CallSite site = top().site;
        if (!isC1 && site != null && !frames.isEmpty()) {
            site.parseNodes = scanner.element.integer(Attribute.NODES, CallSite.UNKNOWN);
        }
    }

    void leave() throws CorruptTraceException {
        if (frames.isEmpty()) {
            throw scanner.corrupt("a </parse> closes nothing");
        }
        frames.remove(frames.size() - 1);
        if (frames.isEmpty()) {
            outside = new ParseFrame(null, null);
        }
    }

    void moveTo(int offset) {
        if (!frames.isEmpty()) {
            top().moveTo(offset);
        }
    }

    /** @param virtualCall null for a direct call, which after a virtual one at the same site is one of its targets */
    void call(Definition callee, long count, @Nullable VirtualCall virtualCall) throws CorruptTraceException {
        top().call(callee, count, isC1 ? Double.NaN : scanner.element.decimal(Attribute.PROF_FACTOR), virtualCall);
    }

    void guardBy(JvmType type) {
        VirtualCall call = top().virtualCall;
        if (call != null) {
            call.guardBy(type);
        }
    }

    /** @param kind null for what is no elimination of its own */
    void eliminated(@Nullable EliminationKind kind, @Nullable JvmType type, List<Step> path) {
        if (kind != null && task.tree != null) {
            eliminations.add(Eliminations.placed(task.tree, kind, type, path));
        }
    }

    void decide(Verdict verdict) throws CorruptTraceException {
        if (task.tree == null) {
            throw scanner.corrupt("a verdict comes before the root's <parse>");
        } else if (task.tree.sites.size() == InlineTree.MAX_DECISIONS) {
            throw scanner.corrupt("a compile has over " + InlineTree.MAX_DECISIONS + " decisions, the limit");
        }
        task.tree.sites.add(top().decide(verdict));
    }

    void intrinsic() throws CorruptTraceException {
        // With no call before it, the root itself is the intrinsic.
        if (top().latest != null) {
            decide(Verdict.INTRINSIC);
        }
    }

    /** After a verdict, the element only says how that was carried out. */
    void leftAsCall(Verdict verdict) throws CorruptTraceException {
        ParseFrame frame = top();
        if (frame.decided != null || frame.latest == null) {
            return;
        } else if (!frames.isEmpty()) {
            // JDK 8 gives no verdict on a method handle whose target is unknown.
            decide(frame.latest.callee().method().name.isLinker() ? Verdict.VIRTUAL_CALL : verdict);
        } else if (frame.method != null && frame.hasOpenCall() && verdict.equals(Verdict.DIRECT_CALL)) {
            decide(Verdict.BOUND_LATE);
        }
    }

    void delayed(long inlineId) {
        CallSite site = top().decided;
        if (site != null && inlineId != 0) {
            delayed.put(inlineId, site);
        }
    }

    /** Returns to a call site after the root was parsed; its body, or a new verdict, may follow. */
    void resume(Definition callee, long inlineId, List<Step> path) {
        if (task.tree == null || path.isEmpty()) {
            return;
        }
        Step last = path.get(path.size() - 1);
        LateInline found = LateInline.find(task.tree, delayed.get(inlineId), callee.method(), path);
        outside = ParseFrame.resumed(found, last.method, last.offset, callee);
    }

    /** If another root parse follows, the compile is being retried; it cannot be the body of a late inline. */
    void failed() {
        attemptFailed = true;
    }

    /** Without verdicts, a call that C2 accepted and put off looks like one that it left. */
    private static boolean lacksBody(CallSite site) {
        return !site.hasBody
                && (site.isInlined() || (site.verdict.equals(Verdict.DIRECT_CALL) && ReplacedCalls.isPutOff(site)));
    }

    void finish(boolean success) throws CorruptTraceException {
        CompilationRow row = task.row;
        if (success && !frames.isEmpty()) {
            throw scanner.corrupt("task " + row.compileId + " ends inside a <parse>");
        }
        row.attempts = attempts;
        if (task.tree != null) {
            row.inlineCoverage = success && !bodyWithoutCall ? InlineCoverage.ALL : InlineCoverage.PARTIAL;
            if (!isC1 && row.inlineCoverage == InlineCoverage.ALL) {
                ReplacedCalls.mark(task.tree, LogTreeBuilder::lacksBody);
            }
        } else if (success && Compilers.C2.equals(row.compiler)) {
            // An intrinsic root is compiled without a parse. JVMCI and early JDK 7's C1 log none either, but do inline.
            task.tree = new InlineTree(task.method, CallSite.UNKNOWN, false, "log");
            row.inlineCoverage = InlineCoverage.ALL;
        }
        if (task.tree != null && success && Compilers.C2.equals(row.compiler)) {
            task.tree.eliminations = eliminations;
        }
    }
}
