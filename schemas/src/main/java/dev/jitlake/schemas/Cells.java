package dev.jitlake.schemas;

import org.jspecify.annotations.Nullable;

/** Takes the values of a row in the order of its columns, less {@code run_id}. */
public interface Cells {
    /** The value of an integer column. */
    void add(long value);

    void add(boolean value);

    void add(@Nullable Integer value);

    void add(@Nullable Long value);

    /** The value of a column of any type; an enum comes as the constant. */
    void add(@Nullable Object value);
}
