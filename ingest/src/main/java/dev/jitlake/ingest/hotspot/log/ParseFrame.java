package dev.jitlake.ingest.hotspot.log;

import dev.jitlake.ingest.hotspot.log.TaskDictionary.Definition;
import dev.jitlake.ingest.jvm.CallSite;
import dev.jitlake.ingest.jvm.Verdict;
import dev.jitlake.ingest.jvm.VirtualCall;
import dev.jitlake.schemas.Outcome;
import org.jspecify.annotations.Nullable;

/** A method that is being parsed. It matches the calls, verdicts and bodies of the call site that the parser is at. */
final class ParseFrame {
    /**
     * @param earlier the site's call before it
     * @param below the call that was the latest without a verdict when this one began to wait for its own
     */
    record Call(
            Definition callee,
            long count,
            double profileFactor,
            int arm,
            @Nullable Call earlier,
            @Nullable Call below) {}

    final @Nullable CallSite site;
    final @Nullable Definition method;

    /** The last of the site's calls that have no verdict yet: the declared target, then each profiled receiver's. */
    private @Nullable Call open;

    /** The last of all the site's calls, with a verdict or not. */
    private @Nullable Call made;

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
        frame.latest = new Call(
                callee, earlier == null ? CallSite.UNKNOWN : earlier.callCount, Double.NaN, frame.lateArm, null, null);
        return frame;
    }

    void moveTo(int offset) {
        this.offset = offset < 0 ? CallSite.UNKNOWN : offset;
        open = null;
        made = null;
        latest = null;
        decided = null;
        virtualCall = null;
    }

    void call(Definition callee, long count, double profileFactor, @Nullable VirtualCall dispatched) {
        int arm = lateArm;
        if (dispatched != null) {
            virtualCall = dispatched;
            arm = VirtualCall.NO_ARM;
        } else if (virtualCall != null && made != null) {
            arm = virtualCall.nextArm();
        }
        latest = new Call(callee, count, profileFactor, arm, made, open);
        open = latest;
        made = latest;
    }

    boolean hasOpenCall() {
        return open != null;
    }

    /** Gives the verdict to the latest call without one, and hangs that decision in the tree. */
    CallSite decide(Verdict verdict) {
        Call call = open == null ? latest : open;
        open = open == null ? null : open.below;
        CallSite decision = new CallSite(verdict, call == null ? null : call.callee.method());
        if (call != null) {
            decision.bytes = call.callee.bytes();
            decision.callCount = call.count;
            decision.virtualCall = virtualCall;
            decision.arm = call.arm;
            decision.profileFactor = call.profileFactor;
            decision.calleeCount = call.callee.invocations();
            decision.calleeCodeId = call.callee.codeId();
        }
        if (method != null) {
            decision.caller = method.method();
            decision.callerCount = method.invocations();
            decision.callerScale = method.scale();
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
        Call call = isC1 || made == null ? latest : null;
        for (Call one = made; call == null && one != null; one = one.earlier) {
            call = one.callee.method().equals(body.method()) ? one : null;
        }
        if (call == null) {
            return false;
        } else if (decided != null && decided.verdict.outcome() == Outcome.CALLED) {
            // That was the way for the receivers that the profile did not predict.
            decided.superseded = true;
        }
        open = new Call(call.callee, call.count, call.profileFactor, call.arm, call.earlier, open);
        return true;
    }
}
