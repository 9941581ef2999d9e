package dev.jitlake.ingest;

import dev.jitlake.ingest.trace.RowSink;
import dev.jitlake.lake.Lake;
import dev.jitlake.schemas.Row;
import dev.jitlake.schemas.Table;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * Keeps a run's rows apart until its files have proved sound. A small run waits in memory and then joins the batch's
 * parts; a large one streams into parts of its own.
 */
final class StagedRun implements RowSink, AutoCloseable {
    private static final int MAX_WAITING_ROWS = 1 << 16;

    private final String runId;
    private final Map<Table, List<Row>> waiting = new EnumMap<>(Table.class);
    private final PartSet own;

    StagedRun(Lake lake, String runId) {
        this.runId = runId;
        this.own = new PartSet(lake);
    }

    @Override
    public void add(Row row) {
        Table table = Table.of(row);
        List<Row> rows = waiting.computeIfAbsent(table, unused -> new ArrayList<>());
        rows.add(row);
        if (rows.size() == MAX_WAITING_ROWS) {
            own.add(table, runId, rows);
            rows.clear();
        }
    }

    void moveTo(PartSet batch) {
        waiting.forEach((table, rows) -> (own.has(table) ? own : batch).add(table, runId, rows));
        batch.adopt(own.take());
    }

    @Override
    public void close() {
        own.close();
    }
}
