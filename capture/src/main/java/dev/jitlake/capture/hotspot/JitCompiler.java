package dev.jitlake.capture.hotspot;

import java.util.Locale;

/** The compiler that a bulk capture forces methods through, or a program's top tier. */
public enum JitCompiler {
    /** Tier 1: C1 without profiling code. */
    C1(1),
    C2(4),
    GRAAL(4);

    final int tier;

    JitCompiler(int tier) {
        this.tier = tier;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
