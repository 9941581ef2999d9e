package dev.jitlake.jobs.engine;

import dev.jitlake.jobs.result.Rows;
import dev.jitlake.lake.Lake;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.schemas.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What runs SQL. Views, jobs and the selection of runs are the same on every engine; only these steps differ. */
public interface Engine extends AutoCloseable {
    /**
     * Defines or replaces a view that has all the declared columns of a table, whichever of them the files have.
     *
     * @param files the Parquet files; there may be none
     * @param runs the runs to keep, or null for all
     */
    void defineTable(String name, Table table, List<String> files, @Nullable Set<String> runs);

    /** Refuses a damaged part before a query reads it. */
    default void check(Lake lake, List<Part> parts) {
        parts.parallelStream().forEach(lake::check);
    }

    /** Defines or replaces a view. */
    void defineView(String name, String sql);

    /** Defines or replaces a view that is read many times, so that the engine should compute its rows once. */
    void defineStored(String name, Query query);

    /** Defines or replaces a view of rows from Java. */
    void defineValues(String name, Values values);

    /** A text as a literal of this engine, for a view, which cannot take bound values. */
    String literal(String text);

    Rows query(Query query);

    /** Writes a query's rows to one Parquet file and returns their number. */
    long writeParquet(Query query, Path file);

    /** An engine for another thread, with views of its own and within the same memory. Close it before this one. */
    Engine twin();

    @Override
    void close();
}
