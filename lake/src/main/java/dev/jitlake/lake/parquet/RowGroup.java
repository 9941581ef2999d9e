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
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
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
    void flush(ParquetFileWriter file, Consumer<Runnable> threads) throws IOException {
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
    }
}
