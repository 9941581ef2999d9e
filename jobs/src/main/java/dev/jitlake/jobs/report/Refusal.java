package dev.jitlake.jobs.report;

import dev.jitlake.jobs.Result.Line;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The refusals for one reason, with those that RyuJIT answered from its cache for that reason.
 *
 * @param reason empty if the runtime gave none
 * @param flag likewise
 */
record Refusal(String reason, String flag, long n, double share) {
    /** The flag of "too many il bytes", which .NET 10 also says of callees of a few bytes that no limit refused. */
    static final String PARTIAL_FLAG = "JitExtDefaultPolicyMaxIL";

    static final String PARTIAL_FLAG_CAVEAT =
            PARTIAL_FLAG + " is only one cause: .NET also says “too many il bytes” of callees far below that limit.";

    /** The end of a sentence on a reason, with what its flag, if it has one, does about it. */
    static String ending(String flag) {
        return flag.isEmpty() ? "." : "; " + (flag.equals(PARTIAL_FLAG) ? PARTIAL_FLAG_CAVEAT : flag + " governs it.");
    }

    /** Commonest first, from rows of {@code inline-reasons}. */
    static List<Refusal> of(List<Line> lines) {
        Map<String, Refusal> byReason = new LinkedHashMap<>();
        for (Line line : lines) {
            String reason = Objects.toString(line.get(line.has("cached_cause") ? "cached_cause" : "reason"), "");
            byReason.merge(
                    reason,
                    new Refusal(
                            reason, Objects.toString(line.get("flag"), ""), line.integer("n"), line.number("share")),
                    (a, b) -> new Refusal(reason, a.flag, a.n + b.n, a.share + b.share));
        }
        return byReason.values().stream()
                .sorted(Comparator.comparingLong(Refusal::n).reversed())
                .toList();
    }

    static long total(List<Refusal> refusals) {
        return refusals.stream().mapToLong(Refusal::n).sum();
    }
}
