package dev.jitlake.jobs;

import dev.jitlake.jobs.Result.Line;
import java.util.List;
import java.util.function.Function;

/** A query for remarks on a job's rows, and how its lines become sentences. */
record Note(String sql, Function<List<Line>, List<String>> wording) {
    /** A query that gives a sentence per row, and no row when there is nothing to say. */
    static Note of(String sql) {
        return new Note(
                sql,
                lines -> lines.stream()
                        .map(line -> String.valueOf(line.values().get(0)))
                        .toList());
    }
}
