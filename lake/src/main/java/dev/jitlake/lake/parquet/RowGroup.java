package dev.jitlake.lake.parquet;

import dev.jitlake.schemas.Column;
import dev.jitlake.schemas.ColumnType;
import dev.jitlake.schemas.Row;
import dev.jitlake.schemas.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.jspecify.annotations.Nullable;

/** The rows of a part that wait in memory, column by column. */
final class RowGroup {
    private final List<Column> schema;
    private final RowCopier copier;
    private final Block block;
    private final ColumnBuffer[] columns;
    private int rows;
    private int mapEntries;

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
        schema = table.columns();
        copier = RowCopier.of(table);
        block = new Block(all.size());
        columns = all.toArray(new ColumnBuffer[0]);
    }

    void addRow(@Nullable String runId, Row row) {
        block.put(0, runId);
        copier.copy(row, block, this);
        endRow();
    }

    void addRow(StoredRow row) {
        for (int i = 0; i < columns.length; i++) {
            if (columns[i] instanceof MapBuffer) {
                addMap(i, row.values[i]);
            } else {
                block.putStored(i, schema.get(i).type(), row.values[i]);
            }
        }
        endRow();
    }

    /** {@link RowCopier} calls this for a field that is a map. */
    void put(int column, @Nullable Map<?, ?> map) {
        addMap(column, map == null ? Map.of() : map);
    }

    private void addMap(int column, @Nullable Object map) {
        mapEntries += ((MapBuffer) columns[column]).add(map);
    }

    private void endRow() {
        rows++;
        if (block.endRow()) {
            encodeBlock();
        }
    }

    private void encodeBlock() {
        for (int i = 0; i < columns.length; i++) {
            if (columns[i] instanceof ScalarBuffer scalars) {
                scalars.add(block, i);
            }
        }
        block.clear();
    }

    int rows() {
        return rows;
    }

    /** The rows plus the entries of their maps. */
    int weight() {
        return rows + mapEntries;
    }

    /** Writes the rows, and is empty again. */
    void flush(ParquetFileWriter file, Consumer<Runnable> threads) throws IOException {
        encodeBlock();
        AtomicReferenceArray<List<Chunk>> chunks = new AtomicReferenceArray<>(columns.length);
        AtomicInteger next = new AtomicInteger();
        threads.accept(() -> {
            try (ZstdPages zstd = new ZstdPages()) {
                for (int i = next.getAndIncrement(); i < columns.length; i = next.getAndIncrement()) {
                    chunks.set(i, columns[i].take(rows, zstd));
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        file.startBlock(rows);
        for (int i = 0; i < columns.length; i++) {
            for (Chunk chunk : chunks.get(i)) {
                chunk.writeTo(file, rows);
            }
        }
        file.endBlock();
        rows = 0;
        mapEntries = 0;
    }
}
