package dev.jitlake.report.html;

import dev.jitlake.jobs.output.Quantity;
import dev.jitlake.jobs.result.Result.Line;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Rows as an HTML table in human units, which follow from the columns' names. NULL is an empty cell. */
public final class HtmlTable {
    private final List<String> columns;
    private final BiFunction<Line, String, String> links;
    private final List<Line> lines = new ArrayList<>();
    private final List<String> bodies = new ArrayList<>();

    public HtmlTable(List<String> columns) {
        this(columns, (line, column) -> "");
    }

    /**
     * A table whose cells may lead elsewhere on the page.
     *
     * @param links gives, for a row and a column, the id of an element, or the empty text
     */
    public HtmlTable(List<String> columns, BiFunction<Line, String, String> links) {
        this.columns = columns;
        this.links = links;
    }

    /** Adds some rows, under a title unless that is empty. */
    public HtmlTable add(String title, List<Line> rows) {
        lines.addAll(rows);
        bodies.add(Html.fill(
                "html/rows.html",
                Map.of(
                        "title", Html.label(title),
                        "span", columns.size(),
                        "rows", rows.stream().map(this::row).toList())));
        return this;
    }

    /** About how many characters the rows have taken so far. */
    public long length() {
        return bodies.stream().mapToLong(String::length).sum();
    }

    public String html() {
        return Html.fill(
                "html/table.html",
                Map.of("columns", columns.stream().map(this::heading).toList(), "bodies", bodies));
    }

    /** A time is shown in its own unit, so its heading drops the column's. */
    private Map<String, Object> heading(String column) {
        boolean isText = lines.stream().anyMatch(line -> line.get(column) instanceof String);
        boolean isTime = !isText && Quantity.of(column) == Quantity.TIME;
        return Map.of("text", Html.label(isTime ? column.replaceFirst("_ns$", "") : column), "isText", isText);
    }

    private Map<String, Object> row(Line line) {
        return Map.of(
                "cells", columns.stream().map(column -> cell(line, column)).toList());
    }

    /** A number that is not shown as it is carries its value, by which a page can sort. */
    private Map<String, Object> cell(Line line, String column) {
        Object value = line.get(column);
        String text = text(column, value);
        return Map.of(
                "text",
                text,
                "isText",
                value instanceof String,
                "value",
                value instanceof Number number && !text.equals(sortable(number)) ? sortable(number) : "",
                "link",
                value == null ? "" : links.apply(line, column));
    }

    /** Nine digits of a fraction: its last bits differ with the engine and the order of a sum. */
    private static String sortable(Number number) {
        return number instanceof Double fraction && Double.isFinite(fraction)
                ? BigDecimal.valueOf(fraction)
                        .round(new MathContext(9))
                        .stripTrailingZeros()
                        .toString()
                : number.toString();
    }

    /** A value as its cell shows it, not yet escaped. */
    public static String text(String column, @Nullable Object value) {
        if (value == null) {
            return "";
        } else if (value instanceof Boolean truth) {
            return truth ? "yes" : "no";
        }
        return Html.label(Quantity.of(column).onPage(value));
    }
}
