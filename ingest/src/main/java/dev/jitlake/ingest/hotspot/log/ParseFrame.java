package dev.jitlake.ingest.hotspot.log;

import dev.jitlake.ingest.hotspot.log.TaskDictionary.Definition;
import dev.jitlake.ingest.jvm.CallSite;
import dev.jitlake.ingest.jvm.Verdict;
import dev.jitlake.ingest.jvm.VirtualCall;
import dev.jitlake.schemas.Outcome;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A method that is being parsed. It matches the calls, verdicts and bodies of the call site that the parser is at. */
final class ParseFrame {
    record Call(Definition callee, long count, double profileFactor, int arm) {}

    final @Nullable CallSite site;
    final @Nullable Definition method;

    /** The site's calls that have no verdict yet: the declared target, then each profiled receiver's. */
    private final List<Call> calls = new ArrayList<>(2);

    /** All the site's calls, with a verdict or not. */
    private final List<Call> made = new ArrayList<>(2);

    private int offset = CallSite.UNKNOWN;

    @Nullable
    Call latest;

    /** The site's latest decision. */
    @Nullable
    CallSite decided;

    /** Set if the site's receiver is not known beforehand. */
    @Nullable
    VirtualCall virtualCall;

    /** For a late inline: the earlier verdict that a new one replaces. */
    private @Nullable CallSite revisited;

    /** For a late inline: the arm that it returns to. */
    private int lateArm = VirtualCall.NO_ARM;

    private boolean certain = true;

    ParseFrame(@Nullable CallSite site, @Nullable Definition method) {
        this.site = site;
        this.method = method;
    }

    /** Stands at the call that a late inline returns to. */
    static ParseFrame resumed(LateInline found, Definition caller, int offset, Definition callee) {
        CallSite earlier = found.earlier();
        ParseFrame frame = new ParseFrame(found.parent(), caller);
        frame.offset = offset;
        frame.revisited = earlier;
        frame.certain = found.certain();
        frame.virtualCall = earlier != null ? earlier.virtualCall : found.guardedCallAt(offset);
        frame.lateArm = earlier != null ? earlier.arm : VirtualCall.FALLBACK;
        frame.latest =
                new Call(callee, earlier == null ? CallSite.UNKNOWN : earlier.callCount, Double.NaN, frame.lateArm);
        return frame;
    }

    void moveTo(int offset) {
        this.offset = offset < 0 ? CallSite.UNKNOWN : offset;
        calls.clear();
        made.clear();
        latest = null;
        decided = null;
        virtualCall = null;
    }

    void call(Definition callee, long count, double profileFactor, @Nullable VirtualCall dispatched) {
        int arm = lateArm;
        if (dispatched != null) {
            virtualCall = dispatched;
            arm = VirtualCall.NO_ARM;
        } else if (virtualCall != null && !made.isEmpty()) {
            arm = virtualCall.nextArm();
        }
        latest = new Call(callee, count, profileFactor, arm);
        calls.add(latest);
        made.add(latest);
    }

    boolean hasOpenCall() {
        return !calls.isEmpty();
    }

    /** Gives the verdict to the latest call without one, and hangs that decision in the tree. */
    CallSite decide(Verdict verdict, boolean isC1) {
        Call call = calls.isEmpty() ? latest : calls.remove(calls.size() - 1);
        CallSite decision = new CallSite(verdict, call == null ? null : call.callee.method());
        if (call != null) {
            decision.bytes = call.callee.bytes();
            decision.callCount = call.count;
            decision.virtualCall = virtualCall;
            decision.arm = call.arm;
            decision.profileFactor = call.profileFactor;
            decision.calleeCount = isC1 ? CallSite.UNKNOWN : call.callee.invocations();
            decision.calleeCodeId = isC1 ? CallSite.UNKNOWN : call.callee.codeId();
        }
        if (method != null) {
            decision.caller = method.method();
            decision.callerCount = isC1 ? CallSite.UNKNOWN : method.invocations();
            decision.callerScale = isC1 ? null : method.scale();
        }
        decision.offset = offset;
        decision.parentCertain = certain;
        decision.attachTo(site);
        if (revisited != null && !revisited.hasBody) {
            revisited.superseded = true;
        }
        decided = decision;
        return decision;
    }

    /** The inline that a body belongs to. At a bimorphic site both verdicts come before both bodies, so its method tells. */
    @Nullable
    CallSite awaiting(Definition body, boolean isC1) {
        if (isC1 || site == null) {
            CallSite last = decided != null ? decided : revisited;
            return last != null && last.isInlined() && !last.hasBody ? last : null;
        }
        if (decided == null && revisited != null && awaits(revisited, body)) {
            return revisited;
        }
        for (CallSite child = site.lastChild; child != null; child = child.previousSibling) {
            if (child.offset == offset && awaits(child, body)) {
                return child;
            }
        }
        return null;
    }

    private static boolean awaits(CallSite site, Definition body) {
        return site.isInlined() && !site.hasBody && body.method().equals(site.callee);
    }

    /** Makes the call that leads to a body the next to get a verdict. False if there is none. */
    boolean reopenCallTo(Definition body, boolean isC1) {
        Call call = isC1 || made.isEmpty() ? latest : null;
        for (Call one : made) {
            call = !isC1 && one.callee.method().equals(body.method()) ? one : call;
        }
        if (call == null) {
            return false;
        } else if (decided != null && decided.verdict.outcome() == Outcome.CALLED) {
            // That was the way for the receivers that the profile did not predict.
            decided.superseded = true;
        }
        calls.add(call);
        return true;
    }
}
