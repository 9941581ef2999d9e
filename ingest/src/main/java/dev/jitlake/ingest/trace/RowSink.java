package dev.jitlake.ingest.trace;

import dev.jitlake.schemas.Row;

/** Takes the rows of one run. A row must not be changed after it was added. */
@FunctionalInterface
public interface RowSink {
    void add(Row row);
}
