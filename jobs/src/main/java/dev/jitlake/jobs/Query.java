package dev.jitlake.jobs;

import java.util.List;

/** A SQL text, and the values to bind to its {@code ?} marks in order. */
public record Query(String sql, List<Object> arguments) {
    public static Query of(String sql) {
        return new Query(sql, List.of());
    }
}
