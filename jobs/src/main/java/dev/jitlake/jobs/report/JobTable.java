package dev.jitlake.jobs.report;

import dev.jitlake.jobs.Jobs;
import dev.jitlake.jobs.Result;
import dev.jitlake.jobs.Result.Line;
import dev.jitlake.jobs.output.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A job's result as the page shows it: under a heading per group, in human units, and cut to a fixed length. */
final class JobTable {
    private static final int ROWS_PER_GROUP = 40;
    private static final List<String> PLAIN_NUMBERS = List.of("compile_id", "top_offset", "call_offset", "site_id");

    private JobTable() {}

    static Map<String, Object> of(Facts facts, String job) {
        return of(facts, job, Map.of());
    }

    static Map<String, Object> of(Facts facts, String job, Map<String, String> parameters) {
        Result result = facts.job(job, parameters);
        List<String> columns = result.columns().stream()
                .filter(column -> !Group.COLUMNS.contains(column))
                .filter(column -> result.lines().stream().anyMatch(line -> saysSomething(line, column)))
                .toList();
        Map<Group, List<Line>> byGroup = new LinkedHashMap<>();
        facts.groups().forEach(group -> byGroup.put(group, new ArrayList<>()));
        result.lines()
                .forEach(line -> byGroup.computeIfAbsent(Group.of(line), key -> new ArrayList<>())
                        .add(line));
        List<Map<String, Object>> groups = new ArrayList<>();
        byGroup.forEach((group, lines) -> {
            if (!lines.isEmpty()) {
                groups.add(group(group, lines, columns));
            }
        });
        Map<String, Object> table = new HashMap<>();
        table.put("job", job);
        table.put("question", Jobs.find(job).question());
        table.put("command", facts.command(job, parameters));
        table.put("isOpen", job.equals("overview"));
        table.put(
                "columns",
                columns.stream().map(column -> heading(column, result)).toList());
        table.put("span", columns.size());
        table.put("groups", groups);
        table.put(
                "ifEmpty",
                result.lines().isEmpty() ? result.notes().stream().limit(1).toList() : List.of());
        return table;
    }

    /** An empty column is left out, and with it the count of its values. */
    private static boolean saysSomething(Line line, String column) {
        return line.has(column) && !(column.startsWith("n_") && line.integer(column) == 0);
    }

    private static Map<String, Object> group(Group group, List<Line> lines, List<String> columns) {
        List<Map<String, Object>> rows = new ArrayList<>();
        for (Line line : lines.subList(0, Math.min(lines.size(), ROWS_PER_GROUP))) {
            rows.add(Map.of(
                    "cells",
                    columns.stream()
                            .map(column -> cell(text(column, line.get(column)), !(line.get(column) instanceof String)))
                            .toList()));
        }
        String cut = lines.size() > rows.size() ? " (first " + rows.size() + " of " + lines.size() + " rows)" : "";
        return Map.of("title", group.title() + cut, "rows", rows);
    }

    /** A time is shown in its own unit, so its heading drops the column's. */
    private static Map<String, Object> heading(String column, Result result) {
        return cell(
                column.replaceFirst("_ns$", ""),
                result.lines().stream().noneMatch(line -> line.get(column) instanceof String));
    }

    private static Map<String, Object> cell(String text, boolean isNumber) {
        return Map.of("text", text, "isText", !isNumber);
    }

    private static String text(String column, @Nullable Object value) {
        if (value instanceof Boolean truth) {
            return truth ? "yes" : "no";
        } else if (!(value instanceof Number number) || PLAIN_NUMBERS.contains(column)) {
            return value == null ? "" : Text.visible(value.toString());
        } else if (column.endsWith("_ns")) {
            return Text.duration(number.doubleValue());
        } else if (column.endsWith("share") || column.endsWith("rate")) {
            return Text.percent(number.doubleValue());
        } else {
            return number instanceof Double fraction ? Text.decimals(fraction, 3) : Text.count(number.longValue());
        }
    }
}
