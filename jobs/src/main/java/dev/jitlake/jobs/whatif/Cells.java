package dev.jitlake.jobs.whatif;

import org.jspecify.annotations.Nullable;

/** Numbers as a row holds them: NULL for one that is unknown. */
final class Cells {
    private Cells() {}

    static @Nullable Long whole(double number) {
        return Double.isFinite(number) ? Math.round(number) : null;
    }

    static @Nullable Double fraction(double number) {
        return Double.isFinite(number) ? Math.round(number * 1e4) / 1e4 : null;
    }
}
