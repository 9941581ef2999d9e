package dev.jitlake.jobs.engine;

import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Rows from Java as a query. Binding thousands of values takes DuckDB several times as long as parsing them. */
public final class Values {
    private Values() {}

    /** The values may be numbers, texts, booleans and nulls. */
    public static String query(
            List<String> columns,
            List<? extends List<? extends @Nullable Object>> rows,
            UnaryOperator<String> literal) {
        StringJoiner all = new StringJoiner(", ");
        // VALUES cannot be empty, so an empty table is one row that is filtered out.
        all.setEmptyValue("(" + String.join(", ", Collections.nCopies(columns.size(), "NULL")) + ")");
        for (List<? extends @Nullable Object> row : rows) {
            all.add(row.stream().map(value -> textOf(value, literal)).collect(joining(", ", "(", ")")));
        }
        return "SELECT * FROM (VALUES " + all + ") t(" + SqlText.identifiers(columns) + ") WHERE " + !rows.isEmpty();
    }

    private static String textOf(@Nullable Object value, UnaryOperator<String> literal) {
        if (value instanceof String text) {
            return literal.apply(text);
        } else if (value instanceof Long) {
            return "CAST(" + value + " AS BIGINT)";
        } else if (value instanceof Double) {
            return "CAST('" + value + "' AS DOUBLE)";
        }
        return String.valueOf(value);
    }
}
