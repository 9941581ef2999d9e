package dev.jitlake.jobs.benchmark;

import static java.util.stream.Collectors.joining;

import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A row that is filled by column name. What is not set is NULL. */
final class Cells {
    private final List<String> columns;
    private final List<@Nullable Object> values;

    Cells(List<String> columns) {
        this.columns = columns;
        this.values = new ArrayList<>(Collections.nCopies(columns.size(), null));
    }

    /** As in "kind=list, size=16"; null for none. */
    static @Nullable String of(Map<String, String> settings) {
        return settings.isEmpty()
                ? null
                : new TreeMap<>(settings)
                        .entrySet().stream().map(Object::toString).collect(joining(", "));
    }

    void set(String column, @Nullable Object value) {
        values.set(columns.indexOf(column), value);
    }

    void setCase(CaseResult result) {
        set("benchmark", result.key().benchmark());
        set("mode", result.row().get("mode"));
        set("params", of(result.key().params()));
        set("unit", result.row().get("unit"));
    }

    /** A job's table. Its first column, {@code held}, is left out if no row has a value there. */
    static Result table(List<String> columns, List<Line> lines, List<Note> notes) {
        int from = lines.stream().anyMatch(line -> line.has("held")) ? 0 : 1;
        List<String> shown = columns.subList(from, columns.size());
        return new Result(
                shown,
                lines.stream()
                        .map(line -> new Line(shown, line.values().subList(from, columns.size())))
                        .toList(),
                notes);
    }

    /** A view, which shows later changes too. */
    Line line() {
        return new Line(columns, values);
    }
}
