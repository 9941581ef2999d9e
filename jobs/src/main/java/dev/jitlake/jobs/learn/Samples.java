package dev.jitlake.jobs.learn;

import static java.util.Objects.requireNonNull;

import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.result.Rows;
import dev.jitlake.schemas.UsageException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the samples that a query draws, so that only one group's is in memory at a time. */
final class Samples {
    static final String PARAMETER = "sample";

    private static final long LEAST = 100;
    private static final long MOST = 1_000_000;

    private Samples() {}

    static String checkedSize(Map<String, Object> values) {
        long size = ((Number) requireNonNull(values.get(PARAMETER))).longValue();
        if (size < LEAST || size > MOST) {
            throw new UsageException(PARAMETER + " must be from " + LEAST + " to " + MOST + ", not " + size);
        }
        return Long.toString(size);
    }

    /** Hands on each run of rows that agree in the key columns, and returns the query's notes. */
    static List<Note> forEach(Result answer, List<String> key, Consumer<List<Line>> action) {
        long count = 0;
        List<Line> group = new ArrayList<>();
        try (Rows rows = answer.rows()) {
            for (List<@Nullable Object> row = rows.next(); row != null; row = rows.next()) {
                Line line = new Line(rows.columns(), row);
                if (!group.isEmpty() && !keyOf(line, key).equals(keyOf(group.get(0), key))) {
                    action.accept(group);
                    group = new ArrayList<>();
                }
                group.add(line);
                count++;
            }
        }
        if (!group.isEmpty()) {
            action.accept(group);
        }
        return answer.notes(count);
    }

    /** A row of a job's table: a group's key, then the cells. */
    static Line line(List<String> columns, Line member, List<String> key, @Nullable Object... cells) {
        List<@Nullable Object> values = keyOf(member, key);
        for (Object cell : cells) {
            values.add(cell instanceof Double number ? rounded(number) : cell);
        }
        return new Line(columns, values);
    }

    private static @Nullable Double rounded(double number) {
        return Double.isFinite(number) ? Math.round(number * 1e6) / 1e6 : null;
    }

    private static List<@Nullable Object> keyOf(Line line, List<String> key) {
        List<@Nullable Object> values = new ArrayList<>();
        key.forEach(column -> values.add(line.get(column)));
        return values;
    }
}
