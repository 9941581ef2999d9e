package dev.jitlake.schemas;

import org.jspecify.annotations.Nullable;

/** A named figure of a run. */
public final class CounterRow implements Row {
    /** The name of the counter that a run has only if its code cache filled. */
    public static final String CODE_CACHE_FULL = "code_cache_full";

    @Meaning("What is counted; the unit is part of the name.")
    public final String name;

    @Meaning("The item, for a figure that is kept per item.")
    public final @Nullable String key;

    @Meaning("The figure.")
    public final long value;

    public CounterRow(String name, @Nullable String key, long value) {
        this.name = name;
        this.key = key;
        this.value = value;
    }
}
