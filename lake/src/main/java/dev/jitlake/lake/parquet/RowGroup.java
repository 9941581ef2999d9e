package dev.jitlake.lake.parquet;

import dev.jitlake.schemas.Cells;
import dev.jitlake.schemas.Column;
import dev.jitlake.schemas.ColumnType;
import dev.jitlake.schemas.Row;
import dev.jitlake.schemas.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.jspecify.annotations.Nullable;

/** The rows of a part that wait in memory, column by column. */
final class RowGroup implements Cells {
    /** A map has two: its keys, then its values. */
    private final ColumnBuffer[] leaves;

    private final boolean[] isMap;
    private int next;
    private int entries;

    RowGroup(Table table) {
        List<ColumnDescriptor> descriptors = ParquetSchemas.of(table).getColumns();
        Iterator<ColumnDescriptor> each = descriptors.iterator();
        List<ColumnBuffer> all = new ArrayList<>();
        isMap = new boolean[descriptors.size()];
        for (Column column : table.columns()) {
            ColumnType type = column.type();
            if (type == ColumnType.STRING_MAP || type == ColumnType.DOUBLE_MAP) {
                isMap[all.size()] = true;
                all.add(new ColumnBuffer(each.next(), ColumnType.STRING));
                type = type == ColumnType.STRING_MAP ? ColumnType.STRING : ColumnType.DOUBLE;
            }
            all.add(new ColumnBuffer(each.next(), type));
        }
        leaves = all.toArray(new ColumnBuffer[0]);
    }

    void addRow(@Nullable String runId, Row row) {
        leaves[0].add(runId);
        next = 1;
        row.copyTo(this);
    }

    void addRow(StoredRow row) {
        next = 0;
        for (Object value : row.values) {
            if (value == null && isMap[next]) {
                // The row is older than the column, and an empty map would claim that there was nothing to tell.
                leaves[next++].addNullMap();
                leaves[next++].addNullMap();
            } else {
                add(value);
            }
        }
    }

    @Override
    public void add(long value) {
        leaves[next++].addInteger(value);
    }

    @Override
    public void add(boolean value) {
        add(value ? 1L : 0L);
    }

    @Override
    public void add(@Nullable Integer value) {
        if (value == null) {
            leaves[next++].addNull();
        } else {
            add(value.longValue());
        }
    }

    @Override
    public void add(@Nullable Long value) {
        if (value == null) {
            leaves[next++].addNull();
        } else {
            add(value.longValue());
        }
    }

    @Override
    public void add(@Nullable Object value) {
        if (isMap[next]) {
            addMap(value == null ? Map.of() : new TreeMap<>((Map<?, ?>) value));
        } else {
            leaves[next++].add(value);
        }
    }

    private void addMap(Map<?, ?> sorted) {
        leaves[next++].addAll(sorted.keySet());
        leaves[next++].addAll(sorted.values());
        entries += sorted.size();
    }

    int rows() {
        return leaves[0].size();
    }

    /** The rows plus the entries of their maps. */
    int weight() {
        return rows() + entries;
    }

    /** Writes the rows, and is empty again. */
    void flush(ParquetFileWriter file) throws IOException {
        int rows = rows();
        entries = 0;
        try (ZstdPages zstd = new ZstdPages()) {
            file.startBlock(rows);
            for (ColumnBuffer leaf : leaves) {
                leaf.flush(file, rows, zstd);
            }
            file.endBlock();
        }
    }
}
