package dev.jitlake.lake;

import dev.jitlake.schemas.Column;
import dev.jitlake.schemas.ColumnType;
import dev.jitlake.schemas.Row;
import dev.jitlake.schemas.Table;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Writes one part. Closing it without {@link #finish} deletes the file. */
public final class PartWriter implements AutoCloseable {
    private static final int GROUP_ROWS = 1 << 19;

    private final Lake lake;
    private final Table table;
    private final String path;
    private final Column[] columns;
    private final MessageType schema;
    private final ParquetProperties properties = ParquetProperties.builder().build();
    private final ZstdPages compressor = new ZstdPages();
    private final Set<String> runs = new LinkedHashSet<>();
    private final @Nullable Object[] values;
    private final PartOutput output;
    private final ParquetFileWriter file;
    private @Nullable Group group;
    private long rows;
    private boolean finished;

    private final class Group {
        final ColumnChunkPageWriteStore pages =
                new ColumnChunkPageWriteStore(compressor, schema, properties.getAllocator(), 64, true);
        final ColumnWriteStore store = properties.newColumnWriteStore(schema, pages);
        final List<ColumnWriter> writers = new ArrayList<>();
        int count;

        Group() {
            for (ColumnDescriptor leaf : schema.getColumns()) {
                writers.add(store.getColumnWriter(leaf));
            }
        }
    }

    PartWriter(Lake lake, Table table, String path) {
        this.lake = lake;
        this.table = table;
        this.path = path;
        this.columns = table.columns().toArray(new Column[0]);
        this.values = new Object[columns.length];
        this.schema = ParquetSchemas.of(table);
        try {
            output = new PartOutput(lake.storage().create(path));
            file = new ParquetFileWriter(output, schema, ParquetFileWriter.Mode.CREATE, 0, 0, null, properties);
            file.start();
        } catch (IOException e) {
            lake.discard(path);
            throw lake.failure("write to", e);
        }
    }

    public void add(@Nullable String runId, Row row) {
        values[0] = runId;
        for (int i = 1; i < columns.length; i++) {
            values[i] = columns[i].valueIn(row);
        }
        write(values);
    }

    void copy(StoredRow row) {
        write(row.values);
    }

    private void write(@Nullable Object[] row) {
        if (group == null) {
            group = new Group();
        }
        if (row[0] instanceof String run) {
            runs.add(run);
        }
        int leaf = 0;
        for (int i = 0; i < row.length; i++) {
            Object value = row[i];
            ColumnWriter writer = group.writers.get(leaf++);
            ColumnType type = columns[i].type();
            if (type == ColumnType.STRING_MAP || type == ColumnType.DOUBLE_MAP) {
                ColumnWriter second = group.writers.get(leaf++);
                Map<?, ?> map = value == null ? Map.of() : new TreeMap<>((Map<?, ?>) value);
                if (map.isEmpty()) {
                    writer.writeNull(0, 1);
                    second.writeNull(0, 1);
                }
                int repetition = 0;
                for (Map.Entry<?, ?> e : map.entrySet()) {
                    put(writer, e.getKey(), repetition, 2);
                    put(second, e.getValue(), repetition, 3);
                    repetition = 1;
                }
            } else if (value == null) {
                writer.writeNull(0, 0);
            } else {
                put(writer, value, 0, 1);
            }
        }
        group.store.endRecord();
        rows++;
        if (++group.count == GROUP_ROWS) {
            flush();
        }
    }

    private static void put(ColumnWriter writer, Object value, int r, int d) {
        if (value instanceof Integer v) {
            writer.write(v.intValue(), r, d);
        } else if (value instanceof Long v) {
            writer.write(v.longValue(), r, d);
        } else if (value instanceof String v) {
            writer.write(Binary.fromString(v), r, d);
        } else if (value instanceof Boolean v) {
            writer.write(v.booleanValue(), r, d);
        } else if (value instanceof Enum<?> v) {
            writer.write(Binary.fromString(Column.textOf(v)), r, d);
        } else if (value instanceof Double v) {
            writer.write(v.doubleValue(), r, d);
        } else {
            writer.write(ChronoUnit.MICROS.between(Instant.EPOCH, (Instant) value), r, d);
        }
    }

    private void flush() {
        if (group != null) {
            try {
                file.startBlock(group.count);
                group.store.flush();
                group.pages.flushToFileWriter(file);
                file.endBlock();
                group.store.close();
                group = null;
            } catch (IOException e) {
                throw lake.failure("write to", e);
            }
        }
    }

    /** The bytes written so far, less the open row group. */
    public long bytes() {
        return output.getPos();
    }

    /** Completes the file, or returns null if it has no rows. */
    public @Nullable Part finish() {
        if (rows == 0) {
            return null;
        }
        flush();
        try {
            file.end(Map.of());
        } catch (IOException e) {
            throw lake.failure("write to", e);
        }
        finished = true;
        return new Part(path, table, rows, output.getPos(), output.checksum(), List.copyOf(runs));
    }

    @Override
    public void close() {
        compressor.release();
        if (!finished) {
            try {
                output.close();
            } catch (IOException e) {
                // The file is deleted next.
            }
            lake.discard(path);
        }
    }
}
