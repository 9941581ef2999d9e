package dev.jitlake.report;

import dev.jitlake.jobs.result.Result.Line;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The refusals for one reason and flag, with those that RyuJIT answered from its cache for that reason.
 *
 * @param reason empty if the runtime gave none
 * @param flag likewise
 */
record Refusal(String reason, String flag, long n, double share) {
    /** The end of a sentence on a reason, with what its flag, if it has one, does about it. */
    static String ending(String flag) {
        return flag.isEmpty() ? "." : "; " + flag + " governs it.";
    }

    /** Commonest first, from rows of {@code inline-reasons}. */
    static List<Refusal> of(List<Line> lines) {
        Map<List<String>, Refusal> byReason = new LinkedHashMap<>();
        for (Line line : lines) {
            String reason = Objects.toString(line.get(line.has("cached_cause") ? "cached_cause" : "reason"), "");
            String flag = Objects.toString(line.get("flag"), "");
            byReason.merge(
                    List.of(reason, flag),
                    new Refusal(reason, flag, line.integer("n"), line.number("share")),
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
