package dev.jitlake.jobs.story;

import dev.jitlake.jobs.result.Result.Line;
import java.util.Comparator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The compilations that a story may count together: one compiler, tier and regime. */
record Tier(
        String label,
        long height,
        @Nullable String compiler,
        @Nullable Long number,
        @Nullable String name,
        @Nullable String regime) {

    /** What a bulk run forced comes before what its driver ran, and the recorder's code last. */
    static final Comparator<Tier> BEST_FIRST = Comparator.comparing((Tier tier) -> !"forced".equals(tier.regime))
            .thenComparing(tier -> "recorder".equals(tier.regime))
            .thenComparingLong(tier -> -tier.height)
            .thenComparing(Tier::label);

    static Tier of(Line row) {
        String compiler = Queries.text(row, "compiler");
        Long number = Queries.integer(row, "tier");
        String name = Queries.text(row, "tier_name");
        String regime = Queries.text(row, "regime");
        String level = name != null ? " " + name : number != null ? " tier " + number : "";
        String label = switch (Objects.toString(compiler, "")) {
            case "c1" -> "C1" + level;
            case "c2" -> "C2";
            case "jvmci" -> "JVMCI";
            case "ryujit" -> "RyuJIT" + level;
            case "testarossa" -> "Testarossa" + level;
            default -> Objects.toString(compiler, "the JIT") + level;
        };
        return new Tier(
                regime == null || regime.equals("natural") ? label : label + " (" + regime + ")",
                Objects.requireNonNullElse(Queries.integer(row, "height"), -1L),
                compiler,
                number,
                name,
                regime);
    }

    /** C1's tiers 2 and 3 only gather a profile, so their decisions do not last. */
    boolean isProfiling() {
        return "c1".equals(compiler) && number != null && number > 1;
    }

    @Override
    public String toString() {
        return label;
    }
}
