package dev.jitlake.ingest.dotnet.clr;

import dev.jitlake.schemas.CompilationRow;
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

    private final int number;
    private final String text;

    Tier(int number, String text) {
        this.number = number;
        this.text = text;
    }

    /** Null for 0, with which a runtime says that it does not know. */
    public static @Nullable Tier numbered(int number) {
        for (Tier tier : values()) {
            if (tier.number == number) {
                return tier;
            }
        }
        return null;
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
