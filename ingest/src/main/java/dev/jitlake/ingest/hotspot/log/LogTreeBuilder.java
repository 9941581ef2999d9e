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
import dev.jitlake.schemas.Outcome;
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

    private record Call(Definition callee, long count, double profileFactor, int arm) {}

    /** A method that is being parsed, and the call site that the parser is at. */
    private static final class Frame {
        final @Nullable CallSite site;
        final @Nullable Definition method;

        /** The site's calls that have no verdict yet: the declared target, then each profiled receiver's. */
        final List<Call> calls = new ArrayList<>(2);

        /** All the site's calls, with a verdict or not. */
        final List<Call> made = new ArrayList<>(2);

        int offset = CallSite.UNKNOWN;

        @Nullable
        Call latest;

        /** The site's latest decision. */
        @Nullable
        CallSite decided;

        /** Set if the site's receiver is not known beforehand. */
        @Nullable
        VirtualCall virtualCall;

        /** For a late inline: the earlier verdict that a new one replaces. */
        @Nullable
        CallSite revisited;

        /** For a late inline: the arm that it returns to. */
        int arm = VirtualCall.NO_ARM;

        boolean certain = true;

        Frame(@Nullable CallSite site, @Nullable Definition method) {
            this.site = site;
            this.method = method;
        }
    }

    private final CompileTask task;
    private final LogScanner scanner;
    private final boolean isC1;
    private final List<Frame> frames = new ArrayList<>();
    private final Map<Long, CallSite> delayed = new HashMap<>();

    private final List<Elimination> eliminations = new ArrayList<>();

    /** Stands in outside any parse: for a late inline's site, or for a call that JDK 8 logs with no context. */
    private Frame outside = new Frame(null, null);

    private int attempts = 1;
    private boolean attemptFailed;
    private boolean bodyWithoutCall;

    LogTreeBuilder(CompileTask task, LogScanner scanner) {
        this.task = task;
        this.scanner = scanner;
        this.isC1 = Compilers.C1.equals(task.row.compiler);
    }

    private Frame top() {
        return frames.isEmpty() ? outside : frames.get(frames.size() - 1);
    }

    void enter(Definition method) throws CorruptTraceException {
        if (frames.size() == InlineTree.MAX_DEPTH) {
            throw scanner.corrupt("inlines nest more than " + InlineTree.MAX_DEPTH + " deep, the limit");
        }
        if (frames.isEmpty() && (task.tree == null || attemptFailed)) {
            frames.add(new Frame(startAttempt(method).root, method));
            return;
        }
        CallSite site = inlineOf(method, top());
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
        frames.add(new Frame(site, method));
    }

    private InlineTree startAttempt(Definition root) {
        attempts += task.tree == null ? 0 : 1;
        attemptFailed = false;
        bodyWithoutCall = false;
        delayed.clear();
        eliminations.clear();
        outside = new Frame(null, null);
        task.tree = new InlineTree(task.method, root.bytes(), false, "log");
        return task.tree;
    }

    /** At a bimorphic site both verdicts come before both bodies, so a body is matched by its method. */
    private @Nullable CallSite inlineOf(Definition method, Frame frame) {
        if (isC1 || frame.site == null) {
            CallSite latest = frame.decided != null ? frame.decided : frame.revisited;
            return latest != null && latest.isInlined() && !latest.hasBody ? latest : null;
        }
        if (frame.decided == null && frame.revisited != null && awaits(frame.revisited, method)) {
            return frame.revisited;
        }
        for (CallSite site = frame.site.lastChild; site != null; site = site.previousSibling) {
            if (site.offset == frame.offset && awaits(site, method)) {
                return site;
            }
        }
        return null;
    }

    /** Takes a body for the verdict on the call that leads to it. */
    private @Nullable CallSite silentSuccess(Definition body, Frame frame) throws CorruptTraceException {
        Call call = isC1 || frame.made.isEmpty() ? frame.latest : null;
        for (Call made : frame.made) {
            call = !isC1 && made.callee.method().equals(body.method()) ? made : call;
        }
        if (call == null) {
            return null;
        } else if (frame.decided != null && frame.decided.verdict.outcome() == Outcome.CALLED) {
            // That was the way for the receivers that the profile did not predict.
            frame.decided.superseded = true;
        }
        frame.calls.add(call);
        decide(Verdict.of(true, null));
        return frame.decided;
    }

    private static boolean awaits(CallSite site, Definition body) {
        return site.isInlined() && !site.hasBody && body.method().equals(site.callee);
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
            outside = new Frame(null, null);
        }
    }

    void moveTo(int offset) {
        if (!frames.isEmpty()) {
            Frame frame = top();
            frame.offset = offset < 0 ? CallSite.UNKNOWN : offset;
            frame.calls.clear();
            frame.made.clear();
            frame.latest = null;
            frame.decided = null;
            frame.virtualCall = null;
        }
    }

    /** @param virtualCall null for a direct call, which after a virtual one at the same site is one of its targets */
    void call(Definition callee, long count, @Nullable VirtualCall virtualCall) throws CorruptTraceException {
        Frame frame = top();
        int arm = frame.arm;
        if (virtualCall != null) {
            frame.virtualCall = virtualCall;
            arm = VirtualCall.NO_ARM;
        } else if (frame.virtualCall != null && !frame.made.isEmpty()) {
            arm = frame.virtualCall.nextArm();
        }
        frame.latest = new Call(callee, count, isC1 ? Double.NaN : scanner.element.decimal(Attribute.PROF_FACTOR), arm);
        frame.calls.add(frame.latest);
        frame.made.add(frame.latest);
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
        Frame frame = top();
        Call call = frame.calls.isEmpty() ? frame.latest : frame.calls.remove(frame.calls.size() - 1);
        CallSite site = new CallSite(verdict, call == null ? null : call.callee.method());
        if (call != null) {
            site.bytes = call.callee.bytes();
            site.callCount = call.count;
            site.virtualCall = frame.virtualCall;
            site.arm = call.arm;
            site.profileFactor = call.profileFactor;
            site.calleeCount = isC1 ? CallSite.UNKNOWN : call.callee.invocations();
            site.calleeCodeId = isC1 ? CallSite.UNKNOWN : call.callee.codeId();
        }
        if (frame.method != null) {
            site.caller = frame.method.method();
            site.callerCount = isC1 ? CallSite.UNKNOWN : frame.method.invocations();
            site.callerScale = isC1 ? null : frame.method.scale();
        }
        site.offset = frame.offset;
        site.parentCertain = frame.certain;
        site.attachTo(frame.site);
        if (frame.revisited != null && !frame.revisited.hasBody) {
            frame.revisited.superseded = true;
        }
        frame.decided = site;
        task.tree.sites.add(site);
    }

    void intrinsic() throws CorruptTraceException {
        // With no call before it, the root itself is the intrinsic.
        if (top().latest != null) {
            decide(Verdict.INTRINSIC);
        }
    }

    /** After a verdict, the element only says how that was carried out. */
    void leftAsCall(Verdict verdict) throws CorruptTraceException {
        Frame frame = top();
        if (frame.decided != null || frame.latest == null) {
            return;
        } else if (!frames.isEmpty()) {
            // JDK 8 gives no verdict on a method handle whose target is unknown.
            decide(frame.latest.callee.method().name.isLinker() ? Verdict.VIRTUAL_CALL : verdict);
        } else if (frame.method != null && !frame.calls.isEmpty() && verdict.equals(Verdict.DIRECT_CALL)) {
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
        outside = new Frame(found.parent(), last.method);
        outside.offset = last.offset;
        outside.revisited = found.earlier();
        outside.certain = found.certain();
        CallSite earlier = found.earlier();
        outside.virtualCall = earlier != null ? earlier.virtualCall : found.guardedCallAt(last.offset);
        outside.arm = earlier != null ? earlier.arm : VirtualCall.FALLBACK;
        outside.latest =
                new Call(callee, earlier == null ? CallSite.UNKNOWN : earlier.callCount, Double.NaN, outside.arm);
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
