package dev.jitlake.ingest.reader;

import dev.jitlake.schemas.CounterRow;
import dev.jitlake.schemas.Row;

/** Takes the rows of one run. It copies the values at once, so a reader may fill the same row again. */
@FunctionalInterface
public interface RowSink {
    void add(Row row);

    /** Adds a figure of the whole run to {@code counters}, unless the trace cannot tell it. */
    default void count(String name, boolean known, long value) {
        if (known) {
            add(new CounterRow(name, null, value));
        }
    }
}
