package dev.jitlake.ingest.hotspot.text;

import dev.jitlake.schemas.Outcome;
import dev.jitlake.schemas.Reasons;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the words after a callee mean, and which compilers use them.
 *
 * @param reason as a log has it
 */
public record Wording(Outcome outcome, @Nullable String reason, boolean byC1, boolean byC2) {
    /** C1 of JDK 8 gives no reason for a plain success. */
    static final Wording SILENT = new Wording(Outcome.INLINED, null, true, false);

    /** From JDK 22 on; before, only the reason tells a refusal from a success. */
    static final String REFUSAL = "failed to inline: ";

    private static final Map<String, Wording> KNOWN = known();

    /** Null for words that are not in the list of reasons. */
    static @Nullable Wording known(String words) {
        return KNOWN.get(words);
    }

    /** For the words of a JDK that marks its refusals. */
    static Wording unknown(String words) {
        return words.startsWith(REFUSAL)
                ? new Wording(Outcome.REFUSED, words.substring(REFUSAL.length()), true, true)
                : new Wording(Outcome.INLINED, words, true, true);
    }

    /** PrintIntrinsics prints these lines without the others. */
    boolean isIntrinsic() {
        return outcome == Outcome.INTRINSIC;
    }

    boolean isNotDirect() {
        return reason != null && Reasons.classOf(reason).equals(Reasons.NOT_DIRECT);
    }

    private static Map<String, Wording> known() {
        Map<String, Wording> all = new HashMap<>();
        for (Reasons.Reason reason : Reasons.all()) {
            boolean isC1 = reason.compiler().equals("c1");
            if (isC1 || reason.compiler().equals("c2")) {
                String text = reason.text();
                boolean isSuccess = reason.reasonClass().equals("accepted") || text.startsWith("force inline");
                boolean isShared = all.containsKey(text);
                Outcome outcome = isSuccess ? Outcome.INLINED : Outcome.REFUSED;
                all.put(text, new Wording(outcome, text, isC1 || isShared, !isC1 || isShared));
                all.put(REFUSAL + text, new Wording(Outcome.REFUSED, text, isC1 || isShared, !isC1 || isShared));
            }
        }
        all.put("intrinsic", new Wording(Outcome.INTRINSIC, "intrinsic", true, false));
        all.put("(intrinsic)", new Wording(Outcome.INTRINSIC, null, false, true));
        all.put("(intrinsic, virtual)", new Wording(Outcome.INTRINSIC, null, false, true));
        return Map.copyOf(all);
    }
}
