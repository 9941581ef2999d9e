package dev.jitlake.ingest.plan;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A number, and how far rounding may have moved it.
 *
 * @param slack half of the last printed digit
 */
public record Figure(double value, double slack) implements Serializable {
    /** Covers the rounding of raw times to 0.01 ns, BenchmarkDotNet's own Student quantile, and a stored key's floats. */
    private static final double RELATIVE_SLACK = 1e-6;

    public static @Nullable Figure exact(@Nullable Double value) {
        return value == null ? null : new Figure(value, 0);
    }

    public static @Nullable Double valueOf(@Nullable Figure figure) {
        return figure == null ? null : figure.value;
    }

    /** Whether the finer one rounds to the coarser. An unknown figure contradicts nothing. */
    static boolean agree(@Nullable Figure a, @Nullable Figure b) {
        return a == null || b == null || Math.abs(a.value - b.value) <= Math.max(a.reach(), b.reach());
    }

    double reach() {
        return slack + RELATIVE_SLACK * Math.abs(value);
    }
}
