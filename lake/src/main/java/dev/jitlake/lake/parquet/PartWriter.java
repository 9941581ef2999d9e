package dev.jitlake.lake.parquet;

import dev.jitlake.lake.storage.Part;
import dev.jitlake.lake.storage.PartFolders;
import dev.jitlake.schemas.Row;
import dev.jitlake.schemas.Table;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.jspecify.annotations.Nullable;

/** Writes one part. Closing it without {@link #finish} deletes the file. */
public final class PartWriter implements AutoCloseable {
    /** Bounds the memory of the open row group, of which each thread has one for each table. */
    private static final int GROUP_VALUES = 1 << 17;

    private final PartFolders folders;
    private final Table table;
    private final String path;
    private final RowGroup group;
    private final Set<String> runs = new LinkedHashSet<>();
    private final PartOutput output;
    private @Nullable ParquetFileWriter file;
    private @Nullable String latestRun;
    private Consumer<Runnable> threads = Runnable::run;
    private long rows;
    private boolean finished;

    public PartWriter(PartFolders folders, Table table) {
        this.folders = folders;
        this.table = table;
        this.path = PartFolders.newPath(table);
        this.group = new RowGroup(table);
        try {
            output = new PartOutput(folders.storage().create(folders.atHome(path)));
        } catch (IOException e) {
            throw folders.storage().failure("write to", e);
        }
    }

    /**
     * Lets several threads compress the columns.
     *
     * @param threads runs a job on one thread or on several at once, and returns when it has ended on all
     */
    public void compressOn(Consumer<Runnable> threads) {
        this.threads = threads;
    }

    /** Copies a row's values. */
    public void add(@Nullable String runId, Row row) {
        group.addRow(runId, row);
        added(runId);
    }

    public void copy(StoredRow row) {
        group.addRow(row);
        added(row.runId());
    }

    private void added(@Nullable String runId) {
        if (runId != null && !runId.equals(latestRun)) {
            runs.add(runId);
            latestRun = runId;
        }
        rows++;
        if (group.weight() >= GROUP_VALUES) {
            flush();
        }
    }

    private ParquetFileWriter flush() {
        try {
            if (file == null) {
                file = start(table, output);
            }
            if (group.rows() > 0) {
                group.flush(file, threads);
            }
            return file;
        } catch (IOException e) {
            throw folders.storage().failure("write to", e);
        }
    }

    private static ParquetFileWriter start(Table table, PartOutput output) throws IOException {
        ParquetFileWriter file = new ParquetFileWriter(
                output,
                ParquetSchemas.of(table),
                ParquetFileWriter.Mode.CREATE,
                0,
                0,
                null,
                ParquetProperties.builder().build());
        file.start();
        return file;
    }

    /** A file with a table's columns and no row. */
    public static byte[] withoutRows(Table table) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        start(table, new PartOutput(bytes)).end(ParquetSchemas.footerOf(table));
        return bytes.toByteArray();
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
            flush().end(ParquetSchemas.footerOf(table));
        } catch (IOException e) {
            throw folders.storage().failure("write to", e);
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
            folders.discard(path);
        }
    }
}
