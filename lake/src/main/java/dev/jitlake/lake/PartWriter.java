package dev.jitlake.lake;

import dev.jitlake.schemas.Column;
import dev.jitlake.schemas.ColumnType;
import dev.jitlake.schemas.Row;
import dev.jitlake.schemas.Table;
import java.io.IOException;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Writes one part. Closing it without {@link #finish} deletes the file. */
public final class PartWriter implements AutoCloseable {
    /** Bounds the memory of the open row group, in which every entry of a map counts. */
    private static final int GROUP_VALUES = 1 << 18;

    /** So many rows stay in the processor's cache while their columns are taken one after the other. */
    private static final int STRIDE = 512;

    private final Lake lake;
    private final Table table;
    private final String path;
    private final Column[] columns;

    /** Per column: its leaf, or those of a map's keys and values. */
    private final Leaf[][] leaves;

    private final Set<String> runs = new LinkedHashSet<>();
    private final PartOutput output;
    private @Nullable ParquetFileWriter file;
    private long rows;
    private boolean finished;

    PartWriter(Lake lake, Table table, String path) {
        this.lake = lake;
        this.table = table;
        this.path = path;
        this.columns = table.columns().toArray(new Column[0]);
        this.leaves = new Leaf[columns.length][];
        Iterator<ColumnDescriptor> descriptors =
                ParquetSchemas.of(table).getColumns().iterator();
        for (int i = 0; i < columns.length; i++) {
            leaves[i] = switch (columns[i].type()) {
                case STRING_MAP -> mapLeaves(descriptors, ColumnType.STRING);
                case DOUBLE_MAP -> mapLeaves(descriptors, ColumnType.DOUBLE);
                default -> new Leaf[] {new Leaf(descriptors.next(), columns[i].type())};
            };
        }
        try {
            output = new PartOutput(lake.storage().create(path));
        } catch (IOException e) {
            throw lake.failure("write to", e);
        }
    }

    private static Leaf[] mapLeaves(Iterator<ColumnDescriptor> descriptors, ColumnType values) {
        return new Leaf[] {new Leaf(descriptors.next(), ColumnType.STRING), new Leaf(descriptors.next(), values)};
    }

    public void add(@Nullable String runId, Row row) {
        addAll(runId, List.of(row));
    }

    public void addAll(@Nullable String runId, List<? extends Row> batch) {
        for (int from = 0; from < batch.size(); ) {
            int count = Math.min(Math.min(STRIDE, batch.size() - from), GROUP_VALUES - leaves[0][0].size());
            Row[] stride = batch.subList(from, from + count).toArray(new Row[0]);
            leaves[0][0].addRepeated(runId, count);
            for (int column = 1; column < columns.length; column++) {
                addColumn(columns[column], leaves[column], stride);
            }
            added(runId, count);
            from += count;
        }
    }

    private static void addColumn(Column column, Leaf[] to, Row[] stride) {
        if (to.length == 1) {
            to[0].addColumn(column, stride);
        } else {
            for (Row row : stride) {
                put(to, column.valueIn(row));
            }
        }
    }

    void copy(StoredRow row) {
        for (int column = 0; column < columns.length; column++) {
            put(leaves[column], row.values[column]);
        }
        added(row.runId(), 1);
    }

    private static void put(Leaf[] to, @Nullable Object value) {
        if (to.length == 1) {
            to[0].add(value);
        } else {
            Map<?, ?> sorted = value == null ? Map.of() : new TreeMap<>((Map<?, ?>) value);
            to[0].addAll(sorted.keySet());
            to[1].addAll(sorted.values());
        }
    }

    private void added(@Nullable String runId, int count) {
        if (runId != null) {
            runs.add(runId);
        }
        rows += count;
        for (Leaf[] column : leaves) {
            if (column[0].size() >= GROUP_VALUES) {
                flush();
            }
        }
    }

    private ParquetFileWriter flush() {
        int waiting = leaves[0][0].size();
        try (ZstdPages zstd = new ZstdPages()) {
            if (file == null) {
                MessageType schema = ParquetSchemas.of(table);
                file = new ParquetFileWriter(
                        output,
                        schema,
                        ParquetFileWriter.Mode.CREATE,
                        0,
                        0,
                        null,
                        ParquetProperties.builder().build());
                file.start();
            }
            if (waiting > 0) {
                file.startBlock(waiting);
                for (Leaf[] column : leaves) {
                    for (Leaf leaf : column) {
                        leaf.flush(file, waiting, zstd);
                    }
                }
                file.endBlock();
            }
            return file;
        } catch (IOException e) {
            throw lake.failure("write to", e);
        }
    }

    public boolean has(String runId) {
        return runs.contains(runId);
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
        try {
            flush().end(Map.of());
        } catch (IOException e) {
            throw lake.failure("write to", e);
        }
        finished = true;
        return new Part(path, table, rows, output.getPos(), output.checksum(), List.copyOf(runs));
    }

    @Override
    public void close() {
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
