package dev.jitlake.lake;

import dev.jitlake.lake.parquet.PartWriter;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.Row;
import dev.jitlake.schemas.Table;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One open part per table, and the finished ones. Closing it deletes those that were not handed over. */
public final class PartSet implements AutoCloseable {
    /** Above what a compaction merges, and leaves room for the open row group below the 256 MB that a part may have. */
    private static final long FULL_BYTES = 160L << 20;

    private final Lake lake;
    private final Consumer<Runnable> threads;
    private final Map<Table, PartWriter> open = new EnumMap<>(Table.class);
    private final List<Part> finished = new ArrayList<>();

    public PartSet(Lake lake) {
        this(lake, Runnable::run);
    }

    /**
     * Parts whose columns several threads may compress.
     *
     * @param threads runs a job on one thread or on several at once, and returns when it has ended on all
     */
    public PartSet(Lake lake, Consumer<Runnable> threads) {
        this.threads = threads;
        this.lake = lake;
    }

    public void add(@Nullable String runId, Row row) {
        Table table = Table.of(row);
        PartWriter writer = writer(table);
        try {
            writer.add(runId, row);
        } catch (RuntimeException e) {
            // The part may now have half a row. It has other runs' rows too, so the whole batch must fail.
            Objects.requireNonNull(open.remove(table)).close();
            throw e instanceof JitlakeException
                    ? e
                    : new JitlakeException("cannot write a row of " + table.sqlName() + ": " + e, e);
        }
    }

    /** The part that takes a table's next row. */
    PartWriter writer(Table table) {
        PartWriter writer = open.get(table);
        if (writer == null || writer.bytes() > FULL_BYTES) {
            finish(table);
            writer = lake.newPart(table);
            writer.compressOn(threads);
            open.put(table, writer);
        }
        return writer;
    }

    /** Takes a run's rows out, by rewriting the parts that have any. */
    public void remove(String runId) {
        for (Table table : List.copyOf(open.keySet())) {
            if (Objects.requireNonNull(open.get(table)).has(runId)) {
                finish(table);
            }
        }
        for (Part part : List.copyOf(finished)) {
            if (part.runs().contains(runId)) {
                Part rest = part.runs().size() == 1 ? null : lake.rewrite(part, row -> !runId.equals(row.runId()));
                if (rest != null) {
                    finished.add(rest);
                }
                finished.remove(part);
                lake.discard(List.of(part));
            }
        }
    }

    /** Finishes all parts and hands them to the caller. */
    public List<Part> take() {
        List.copyOf(open.keySet()).forEach(this::finish);
        List<Part> parts = List.copyOf(finished);
        finished.clear();
        return parts;
    }

    /** Ends a table's open part, so that further rows begin a new one. */
    void finish(Table table) {
        try (PartWriter writer = open.remove(table)) {
            Part part = writer == null ? null : writer.finish();
            if (part != null) {
                finished.add(part);
            }
        }
    }

    @Override
    public void close() {
        open.values().forEach(PartWriter::close);
        lake.discard(finished);
    }
}
