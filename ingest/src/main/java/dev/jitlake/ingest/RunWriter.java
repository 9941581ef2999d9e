package dev.jitlake.ingest;

import dev.jitlake.ingest.trace.RowSink;
import dev.jitlake.schemas.Row;
import dev.jitlake.schemas.Table;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * Streams a run's rows into a batch's parts. Nearly all files prove sound, so nothing is held back for the few that
 * do not: closing this without {@link #finish} takes the run's rows out again.
 */
final class RunWriter implements RowSink, AutoCloseable {
    private static final int WAITING_ROWS = 512;

    private final PartSet parts;
    private final String runId;
    private final Map<Table, List<Row>> waiting = new EnumMap<>(Table.class);
    private boolean finished;

    RunWriter(PartSet parts, String runId) {
        this.parts = parts;
        this.runId = runId;
    }

    @Override
    public void add(Row row) {
        Table table = Table.of(row);
        List<Row> rows = waiting.get(table);
        if (rows == null) {
            rows = new ArrayList<>(WAITING_ROWS);
            waiting.put(table, rows);
        }
        rows.add(row);
        if (rows.size() == WAITING_ROWS) {
            parts.add(table, runId, rows);
            rows.clear();
        }
    }

    void finish() {
        waiting.forEach((table, rows) -> parts.add(table, runId, rows));
        finished = true;
    }

    @Override
    public void close() {
        if (!finished) {
            parts.remove(runId);
        }
    }
}
