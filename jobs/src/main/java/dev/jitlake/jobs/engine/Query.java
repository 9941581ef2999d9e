package dev.jitlake.jobs.engine;

import java.util.List;

/** A SQL text, and the values to bind to its {@code ?} marks in order. */
public record Query(String sql, List<Object> arguments) {
    public static Query of(String sql) {
        return new Query(sql, List.of());
    }

    /** Some of this query's columns. Both engines keep the order of its rows. */
    public Query select(List<String> columns) {
        return new Query(
                "SELECT " + SqlText.identifiers(columns) + " FROM (\n" + SqlText.withoutTerminator(sql) + "\n) t",
                arguments);
    }

    /** The text with {@code :p0}, {@code :p1} and so on in place of its marks. */
    public String withNamedMarks() {
        return SqlText.numberMarks(sql);
    }
}
