package dev.jitlake.ingest.trace;

import dev.jitlake.schemas.Row;

/** Takes the rows of one run. It copies the values at once, so a reader may fill the same row again. */
@FunctionalInterface
public interface RowSink {
    void add(Row row);
}
