package dev.jitlake.ingest.dotnet.clr;

import dev.jitlake.schemas.CompilationRow;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** RyuJIT's tiers, with the numbers that events give them and the names that its listings do. */
public enum Tier {
    MIN_OPTS(1, "MinOpts"),
    FULL_OPTS(2, "FullOpts"),
    TIER0(3, "Tier0"),

    /** Events say Tier0 also of a method with a loop that the JIT chose to instrument, and nothing else has told. */
    EITHER_TIER0(3, "Tier0 (probes unknown)"),

    TIER1(4, "Tier1"),
    OSR(5, "Tier1-OSR"),
    INSTRUMENTED_TIER0(6, "Instrumented Tier0"),
    INSTRUMENTED_TIER1(7, "Instrumented Tier1");

    private static final List<Tier> ALL = List.of(values());

    private final int number;
    private final String text;

    Tier(int number, String text) {
        this.number = number;
        this.text = text;
    }

    /** Null for 0, with which a runtime says that it does not know. */
    public static @Nullable Tier numbered(int number) {
        for (Tier tier : ALL) {
            if (tier.number == number) {
                return tier;
            }
        }
        return null;
    }

    /** The tier as a summary or a disassembly spells it; null for an unknown one. */
    public static @Nullable Tier named(String name) {
        return switch (name) {
            case "MinOpts", "Tier-0 switched MinOpts", "Tier0-MinOpts" -> MIN_OPTS;
            case "FullOpts", "Tier-0 switched to FullOpts", "Tier0-FullOpts" -> FULL_OPTS;
            case "Tier0" -> TIER0;
            case "Tier1" -> TIER1;
            case "Instrumented Tier0" -> INSTRUMENTED_TIER0;
            case "Instrumented Tier1" -> INSTRUMENTED_TIER1;
            default -> name.contains("Tier1-OSR") ? OSR : null;
        };
    }

    public boolean isOptimized() {
        return this != MIN_OPTS && this != TIER0 && this != EITHER_TIER0 && this != INSTRUMENTED_TIER0;
    }

    public void applyTo(CompilationRow row) {
        row.tier = number;
        row.tierName = text;
        row.isOsr = this == OSR;
    }
}
