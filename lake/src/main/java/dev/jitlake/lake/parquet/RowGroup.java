package dev.jitlake.lake.parquet;

import dev.jitlake.schemas.Column;
import dev.jitlake.schemas.ColumnType;
import dev.jitlake.schemas.Row;
import dev.jitlake.schemas.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.jspecify.annotations.Nullable;

/** The rows of a part that wait in memory, column by column. */
final class RowGroup {
    private final RowCopier copier;
    private final ColumnBuffer[] columns;
    private final MapBuffer[] maps;
    private int rows;

    RowGroup(Table table) {
        Iterator<ColumnDescriptor> leaves =
                ParquetSchemas.of(table).getColumns().iterator();
        List<ColumnBuffer> all = new ArrayList<>();
        for (Column column : table.columns()) {
            all.add(
                    switch (column.type()) {
                        case STRING_MAP -> new MapBuffer(leaves.next(), leaves.next(), ColumnType.STRING);
                        case DOUBLE_MAP -> new MapBuffer(leaves.next(), leaves.next(), ColumnType.DOUBLE);
                        default -> new ScalarBuffer(leaves.next(), column.type(), column.encoding());
                    });
        }
        copier = RowCopier.of(table);
        columns = all.toArray(new ColumnBuffer[0]);
        maps = Stream.of(columns).filter(MapBuffer.class::isInstance).toArray(MapBuffer[]::new);
    }

    void addRow(@Nullable String runId, Row row) {
        ((ScalarBuffer) columns[0]).add(rows, runId);
        copier.copy(row, rows++, columns);
    }

    void addRow(StoredRow row) {
        for (int i = 0; i < columns.length; i++) {
            columns[i].addStored(rows, row.values[i]);
        }
        rows++;
    }

    int rows() {
        return rows;
    }

    /** The rows plus the entries of their maps. */
    int weight() {
        int weight = rows;
        for (MapBuffer map : maps) {
            weight += map.entries();
        }
        return weight;
    }

    /** Writes the rows, and is empty again. */
    void flush(ParquetFileWriter file) throws IOException {
        try (ZstdPages zstd = new ZstdPages()) {
            file.startBlock(rows);
            for (ColumnBuffer column : columns) {
                column.flush(file, rows, zstd);
            }
            file.endBlock();
        }
        rows = 0;
    }
}
