package dev.jitlake.api;

import dev.jitlake.schemas.JitlakeException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a query or job, in memory. {@code toString()} gives it as aligned text.
 *
 * <p>Nothing is converted silently. A column that does not exist, a value of another type, and a NULL where the result
 * cannot hold one each throw a {@link JitlakeException} that names the column.
 */
public interface Table {
    /** The rows of one or more tables with the same columns, such as one job's at several parameters, and all their notes. */
    static Table concat(List<? extends Table> tables) {
        return ResultTable.concat(tables);
    }

    /** The names of the columns. */
    List<String> columns();

    /** The number of rows. */
    int size();

    /** What a reader must know about the rows: what was left out, and which input would fill a gap. */
    List<String> notes();

    /** A column of whole numbers without NULLs. */
    long[] longs(String column);

    /** A column of numbers without NULLs. */
    double[] doubles(String column);

    /** A column of numbers, with {@code ifNull}, such as {@link Double#NaN}, for each NULL. */
    double[] doubles(String column, double ifNull);

    /** A column of texts, with null for each NULL. */
    List<@Nullable String> texts(String column);

    /**
     * A column of any type. A value is null, a {@link Number}, a {@link Boolean}, a {@link String}, an {@link
     * java.time.Instant}, or a {@link List} or {@link java.util.Map} of values.
     */
    List<@Nullable Object> values(String column);

    /** These columns, in this order, with the same rows and notes. */
    Table select(String... columns);

    /** The rows in which a column has one of the values, with the same notes. Numbers compare by value. */
    Table filter(String column, Object... values);

    /** The rows in which none of these columns is NULL, with the same notes. */
    Table withoutNulls(String... columns);
}
