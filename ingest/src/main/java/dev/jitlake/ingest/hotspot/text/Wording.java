package dev.jitlake.ingest.hotspot.text;

import dev.jitlake.ingest.jvm.Verdict;
import dev.jitlake.schemas.Outcome;
import dev.jitlake.schemas.Reasons;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the words after a callee mean, with the reason as a log has it, and which compilers use them. */
record Wording(Verdict verdict, boolean byC1, boolean byC2) {
    /** C1 of JDK 8 gives no reason for a plain success. */
    static final Wording SILENT = new Wording(Verdict.of(true, null), true, false);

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
                ? new Wording(Verdict.of(false, words.substring(REFUSAL.length())), true, true)
                : new Wording(Verdict.of(true, words), true, true);
    }

    /** PrintIntrinsics prints these lines without the others. */
    boolean isIntrinsic() {
        return verdict.outcome() == Outcome.INTRINSIC;
    }

    private static Map<String, Wording> known() {
        Map<String, Wording> all = new HashMap<>();
        for (Reasons.Reason reason : Reasons.all()) {
            boolean isC1 = reason.compiler().equals("c1");
            if (isC1 || reason.compiler().equals("c2")) {
                String text = reason.text();
                boolean isSuccess = reason.reasonClass().equals("accepted") || text.startsWith("force ");
                boolean isShared = all.containsKey(text);
                all.put(text, new Wording(Verdict.of(isSuccess, text), isC1 || isShared, !isC1 || isShared));
                all.put(REFUSAL + text, new Wording(Verdict.of(false, text), isC1 || isShared, !isC1 || isShared));
            }
        }
        all.put("intrinsic", new Wording(Verdict.of(true, "intrinsic"), true, false));
        all.put("(intrinsic)", new Wording(Verdict.INTRINSIC, false, true));
        all.put("(intrinsic, virtual)", new Wording(Verdict.INTRINSIC, false, true));
        return Map.copyOf(all);
    }
}
