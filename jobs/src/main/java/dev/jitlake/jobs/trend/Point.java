package dev.jitlake.jobs.trend;

import static java.util.stream.Collectors.joining;

import dev.jitlake.jobs.compare.ComparedRun;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A row of the job while it is filled. What is not set is NULL. */
final class Point {
    private final int place;
    private final Map<String, Object> cells = new HashMap<>();
    private final List<String> steps = new ArrayList<>();

    /** @param subject the group or benchmark, which is part of the series' name */
    Point(Series<?> series, Night<?> night, ComparedRun run, String subject) {
        place = night.place();
        String target = Objects.toString(run.setup().program(), "");
        set("target", target);
        set("runtime", run.setting("runtime"));
        set("configuration", night.describe(series.telling()));
        set(
                "series",
                Stream.of(target, subject, series.name())
                        .filter(part -> !part.isEmpty())
                        .collect(joining(", ")));
    }

    int place() {
        return place;
    }

    /** An empty text counts as NULL. */
    void set(String column, @Nullable Object value) {
        if (value != null && !value.equals("")) {
            cells.put(column, value);
        }
    }

    @Nullable
    Object get(String column) {
        return cells.get(column);
    }

    /** Sets a figure's ratio to that of the night before, and marks a step. */
    void judge(Metric metric, Steps judge, @Nullable Point before, double slack) {
        if (get(metric.column) instanceof Number value) {
            if (before != null && before.get(metric.column) instanceof Number last && last.doubleValue() > 0) {
                set(metric.ratioColumn, value.doubleValue() / last.doubleValue());
            }
            if (judge.isStep(value.doubleValue(), slack)) {
                steps.add(metric.column);
                set("step", String.join(", ", steps));
            }
        }
    }

    /** The columns that stepped. */
    List<String> steps() {
        return steps;
    }
}
