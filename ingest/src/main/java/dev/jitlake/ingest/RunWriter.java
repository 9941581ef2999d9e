package dev.jitlake.ingest;

import dev.jitlake.ingest.trace.RowSink;
import dev.jitlake.schemas.Row;

/**
 * Streams a run's rows into a batch's parts. Nearly all files prove sound, so nothing is held back for the few that
 * do not: closing this without {@link #finish} takes the run's rows out again.
 */
final class RunWriter implements RowSink, AutoCloseable {
    private final PartSet parts;
    private final String runId;
    private boolean finished;

    RunWriter(PartSet parts, String runId) {
        this.parts = parts;
        this.runId = runId;
    }

    @Override
    public void add(Row row) {
        parts.add(runId, row);
    }

    void finish() {
        finished = true;
    }

    @Override
    public void close() {
        if (!finished) {
            parts.remove(runId);
        }
    }
}
