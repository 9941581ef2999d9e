package dev.jitlake.jobs.output;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How a table for reading shows times and sizes. A column's name says which it holds. */
public enum Units {
    /** 1.23 ms and 456 kB. */
    HUMAN,
    /** Nanoseconds and bytes, with all their digits. */
    RAW;

    /** What turns the values of a column into cells. */
    Function<@Nullable Object, String> cellsOf(String column) {
        return this == RAW ? Text::cell : Quantity.of(column)::onTerminal;
    }
}
