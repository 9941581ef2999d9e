package dev.jitlake.ingest.jvm;

import dev.jitlake.schemas.Outcome;
import dev.jitlake.schemas.Reasons;
import java.util.regex.Pattern;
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

    /** Graal ends some reasons with the figures of the site, which would make each a reason of its own. */
    private static final Pattern FIGURES = Pattern.compile("(?<=[a-z]) \\((?:[0-9]|[\\w-]+[=:])[^()]*\\)$");

    /** The text is null where JDK 8 reports C1's plain success. */
    public static Verdict of(boolean success, @Nullable String text) {
        if (text == null) {
            return success
                    ? new Verdict(Outcome.INLINED, null, "accepted")
                    : new Verdict(Outcome.REFUSED, null, Reasons.OTHER);
        }
        String reason = text.endsWith(")") ? FIGURES.matcher(text).replaceFirst("") : text;
        // Graal has these words for both sides of its limit.
        String reasonClass = !success && reason.equals("relevance-based") ? "too large" : Reasons.classOf(reason);
        if (reasonClass.equals(BOUND_LATE.reasonClass)) {
            return new Verdict(Outcome.CALLED, reason, reasonClass);
        }
        Outcome outcome =
                !success ? Outcome.REFUSED : reasonClass.equals("intrinsic") ? Outcome.INTRINSIC : Outcome.INLINED;
        return new Verdict(outcome, reason, reasonClass);
    }

    /** This verdict, after the compiler has put code of its own, or none, in the place of the call. */
    public Verdict replaced() {
        return new Verdict(Outcome.INTRINSIC, reason, "replaced");
    }

    public boolean isNotDirect() {
        return Reasons.NOT_DIRECT.equals(reasonClass);
    }

    /** Whether it is just the note of Graal's parser that it left the call to the inliner. */
    public boolean isUnexplained() {
        return "unexplained".equals(reasonClass);
    }

    public boolean isForced() {
        return outcome == Outcome.INLINED && reason != null && reason.startsWith("force ");
    }
}
