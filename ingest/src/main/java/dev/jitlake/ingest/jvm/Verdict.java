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

    public static final Verdict DIRECT_CALL = new Verdict(Outcome.CALLED, null, Reasons.OTHER);

    /** The reason is null where JDK 8 reports C1's plain success. */
    public static Verdict of(boolean success, @Nullable String reason) {
        if (reason == null) {
            return success
                    ? new Verdict(Outcome.INLINED, null, "accepted")
                    : new Verdict(Outcome.REFUSED, null, Reasons.OTHER);
        }
        Outcome outcome = !success ? Outcome.REFUSED : reason.equals("intrinsic") ? Outcome.INTRINSIC : Outcome.INLINED;
        return new Verdict(outcome, reason, Reasons.classOf(reason));
    }

    public boolean isNotDirect() {
        return Reasons.NOT_DIRECT.equals(reasonClass);
    }

    public boolean isForced() {
        return outcome == Outcome.INLINED && reason != null && reason.startsWith("force ");
    }
}
