package dev.jitlake.jobs.result;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A result read once, row by row, so that it never fills the Java heap. A value is null, a {@link Number}, a {@link
 * Boolean}, a {@link String}, an {@link java.time.Instant}, or a {@link List} or {@link java.util.Map} of values.
 */
public interface Rows extends AutoCloseable {
    List<String> columns();

    /** The columns that the job has too, and left out since they are NULL in every row. */
    default List<String> emptyColumns() {
        return List.of();
    }

    /** The next row, or null after the last. */
    @Nullable
    List<@Nullable Object> next();

    @Override
    void close();
}
