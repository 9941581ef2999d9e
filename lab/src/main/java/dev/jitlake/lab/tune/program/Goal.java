package dev.jitlake.lab.tune.program;

import java.util.Locale;

/** What a tuning improves. */
public enum Goal {
    SPEED,
    JIT_TIME,
    CODE_SIZE;

    /** As the option spells it. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
