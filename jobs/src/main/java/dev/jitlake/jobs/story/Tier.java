package dev.jitlake.jobs.story;

import dev.jitlake.jobs.result.Result.Line;
import java.util.Comparator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The compilations that a story may count together: one compiler, tier and regime. */
record Tier(
        @Nullable String compiler,
        @Nullable Long number,
        @Nullable String name,
        @Nullable String regime,
        long height) {

    /** What a bulk run forced comes before what its driver ran, and the recorder's code last. */
    static final Comparator<Tier> BEST_FIRST = Comparator.comparing((Tier tier) -> !"forced".equals(tier.regime))
            .thenComparing(tier -> "recorder".equals(tier.regime))
            .thenComparingLong(tier -> -tier.height)
            .thenComparing(Tier::toString);

    static Tier of(Line row) {
        return new Tier(
                Queries.text(row, "compiler"),
                Queries.integer(row, "tier"),
                Queries.text(row, "tier_name"),
                Queries.text(row, "regime"),
                Objects.requireNonNullElse(Queries.integer(row, "height"), -1L));
    }

    /** C1's tiers 2 and 3 only gather a profile, so their decisions do not last. */
    boolean isProfiling() {
        return "c1".equals(compiler) && number != null && number > 1;
    }

    @Override
    public String toString() {
        String level = name != null ? " " + name : number != null ? " tier " + number : "";
        String words = switch (Objects.toString(compiler, "")) {
            case "c1" -> "C1" + level;
            case "c2" -> "C2";
            case "jvmci" -> "JVMCI";
            case "ryujit" -> "RyuJIT" + level;
            case "testarossa" -> "Testarossa" + level;
            default -> Objects.toString(compiler, "the JIT") + level;
        };
        return regime == null || regime.equals("natural") ? words : words + " (" + regime + ")";
    }
}
