package dev.jitlake.report.html;

import dev.jitlake.jobs.output.Quantity;
import dev.jitlake.jobs.result.Result.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Rows as an HTML table in human units, which follow from the columns' names. NULL is an empty cell. */
public final class HtmlTable {
    private final List<String> columns;
    private final BiFunction<Line, String, String> links;
    private final UnaryOperator<String> headings;
    private final List<Line> lines = new ArrayList<>();
    private final List<String> bodies = new ArrayList<>();

    /** A table headed by its columns' names. A time is shown in its own unit, so its heading drops the column's. */
    public HtmlTable(List<String> columns) {
        this(
                columns,
                (line, column) -> "",
                column -> Quantity.of(column) == Quantity.TIME ? column.replaceFirst("_ns$", "") : column);
    }

    /**
     * A table whose cells may lead elsewhere on the page.
     *
     * @param links gives, for a row and a column, a URL's fragment, or the empty text
     */
    HtmlTable(List<String> columns, BiFunction<Line, String, String> links, UnaryOperator<String> headings) {
        this.columns = columns;
        this.links = links;
        this.headings = headings;
    }

    /** Adds some rows, under a title unless that is empty. */
    public HtmlTable add(String title, List<Line> rows) {
        return add(title, "", rows);
    }

    /** {@code aside} is small print after the title. */
    HtmlTable add(String title, String aside, List<Line> rows) {
        lines.addAll(rows);
        bodies.add(Html.fill(
                "html/rows.html",
                Map.of(
                        "title", Html.label(title),
                        "aside", aside,
                        "span", columns.size(),
                        "rows", rows.stream().map(this::row).toList())));
        return this;
    }

    public String html() {
        List<Map<String, Object>> head = columns.stream()
                .map(column -> heading(column, headings.apply(column), lines))
                .toList();
        return Html.fill("html/table.html", Map.of("columns", head, "bodies", bodies));
    }

    /** Sorted, so that a page is the same every time. */
    static Map<String, Object> heading(String column, String text, List<Line> lines) {
        boolean isText = lines.stream().anyMatch(line -> isText(line.get(column)));
        return new TreeMap<>(Map.of("name", Html.label(column), "text", Html.label(text), "isText", isText));
    }

    private static boolean isText(@Nullable Object value) {
        return value != null && !(value instanceof Number);
    }

    private Map<String, Object> row(Line line) {
        return Map.of(
                "cells", columns.stream().map(column -> cell(line, column)).toList());
    }

    private Map<String, Object> cell(Line line, String column) {
        Object value = line.get(column);
        return Map.of(
                "text", text(column, value),
                "isText", isText(value),
                "link", value instanceof String ? links.apply(line, column) : "");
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
