package dev.jitlake.jobs.story;

import static java.util.stream.Collectors.groupingBy;

import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.result.Rows;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.sql.SqlJobs;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the queries of this package, and the jobs that a story builds on. */
record Queries(Analysis analysis) {
    private Result unread(String name, Map<String, String> parameters) {
        return analysis.stream(SqlJobs.resource(Queries.class, name), parameters);
    }

    List<Line> lines(String name) {
        return lines(name, Map.of());
    }

    List<Line> lines(String name, Map<String, String> parameters) {
        return Result.of(unread(name, parameters).rows()).lines();
    }

    /** The notes of a query, which is not run for them. */
    List<Note> notes(String name) {
        return unread(name, Map.of()).notes(1);
    }

    void each(String name, Consumer<Line> reader) {
        try (Rows rows = unread(name, Map.of()).rows()) {
            List<String> columns = rows.columns();
            for (List<@Nullable Object> row = rows.next(); row != null; row = rows.next()) {
                reader.accept(new Line(columns, row));
            }
        }
    }

    /** All the rows of a built-in job. */
    List<Line> job(String name) {
        return Result.of(analysis.stream(SqlJobs.builtIn(name).orElseThrow(), Map.of("top", "0"))
                        .rows())
                .lines();
    }

    /** Rows by an id, without those that lack it. */
    static Map<Long, List<Line>> by(String id, List<Line> lines) {
        return lines.stream().filter(line -> line.has(id)).collect(groupingBy(line -> line.integer(id)));
    }

    static @Nullable Long integer(Line line, String column) {
        return line.find(column) instanceof Number number ? number.longValue() : null;
    }

    static @Nullable String text(Line line, String column) {
        return Objects.toString(line.find(column), null);
    }

    static long sum(List<Line> lines, String column) {
        return lines.stream()
                .filter(line -> line.has(column))
                .mapToLong(line -> line.integer(column))
                .sum();
    }
}
