package dev.jitlake.ingest.jvm;

import dev.jitlake.schemas.Outcome;
import dev.jitlake.schemas.Reasons;
import org.jspecify.annotations.Nullable;

/** An outcome with the VM's words for it. */
public record Verdict(
        Outcome outcome, @Nullable String reason, @Nullable String reasonClass) {
    /** C2 gives no reason for an intrinsic. */
    public static final Verdict INTRINSIC = new Verdict(Outcome.INTRINSIC, null, "intrinsic");

    /** JDK 8 gives no verdict at a megamorphic site. */
    public static final Verdict VIRTUAL_CALL = new Verdict(Outcome.CALLED, null, Reasons.NOT_DIRECT);

    public static final Verdict DIRECT_CALL = new Verdict(Outcome.CALLED, null, null);

    /** C2 found the target after it had ended inlining, so it made the call direct and asked none of its rules. */
    public static final Verdict BOUND_LATE = new Verdict(Outcome.CALLED, null, "bound late");

    /** The reason is null where JDK 8 reports C1's plain success. */
    public static Verdict of(boolean success, @Nullable String reason) {
        if (reason == null) {
            return success
                    ? new Verdict(Outcome.INLINED, null, "accepted")
                    : new Verdict(Outcome.REFUSED, null, Reasons.OTHER);
        }
        String reasonClass = Reasons.classOf(reason);
        if (reasonClass.equals(BOUND_LATE.reasonClass)) {
            return new Verdict(Outcome.CALLED, reason, reasonClass);
        }
        Outcome outcome = !success ? Outcome.REFUSED : reason.equals("intrinsic") ? Outcome.INTRINSIC : Outcome.INLINED;
        return new Verdict(outcome, reason, reasonClass);
    }

    /** This success, after C2 has put code of its own, or none, in the place of the call. */
    Verdict replaced() {
        return new Verdict(Outcome.INTRINSIC, reason, "replaced");
    }

    public boolean isNotDirect() {
        return Reasons.NOT_DIRECT.equals(reasonClass);
    }

    public boolean isForced() {
        return outcome == Outcome.INLINED && reason != null && reason.startsWith("force ");
    }
}
