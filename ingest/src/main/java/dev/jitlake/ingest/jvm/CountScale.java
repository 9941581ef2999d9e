package dev.jitlake.ingest.jvm;

import org.jspecify.annotations.Nullable;

/**
 * The factor by which C2 raises a method's call counts, for the invocations that came before its profile began. No element
 * states it, but an inlined call shows it: {@code <call count='7904' prof_factor='0.992668'>} followed by
 * {@code <parse uses='8259'>} gives 8259 / (7904 * 0.992668) = 1.05.
 */
public final class CountScale {
    /** {@code uses} is rounded, so a smaller count says little. */
    private static final double MIN_COUNT = 20;

    private double count;
    private @Nullable Double factor;

    /** Takes an inlined call: its {@code count} times its {@code prof_factor}, and its body's {@code uses}. */
    public void saw(double weightedCount, double uses) {
        if (weightedCount >= MIN_COUNT && weightedCount > count && uses > 0) {
            count = weightedCount;
            factor = Math.max(100, Math.round(100 * uses / weightedCount)) / 100.0;
        }
    }

    /** To two decimals, from the most frequent call. Null if no call showed it. */
    @Nullable
    Double factor() {
        return factor;
    }
}
