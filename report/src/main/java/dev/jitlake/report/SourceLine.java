package dev.jitlake.report;

import static java.util.stream.Collectors.joining;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.report.html.Html;
import java.util.List;

/** Where the site of a job's row is, as exactly as the trace tells. */
final class SourceLine {
    private static final int LINES_LISTED = 3;

    private SourceLine() {}

    /** As in "Shop::price (Shop.java:44)", "Shop::price (line 44)" or "Shop::price @1". */
    static String of(Line row, String methodColumn) {
        return of(List.of(row), methodColumn);
    }

    /** The same for several sites of one method. Many lines are given by the first and the last. */
    static String of(List<Line> rows, String methodColumn) {
        Line first = rows.get(0);
        String method = Html.brief(first.get(methodColumn));
        List<Long> lines = rows.stream()
                .filter(row -> row.find("line") != null)
                .map(row -> row.integer("line"))
                .distinct()
                .sorted()
                .toList();
        if (lines.isEmpty()) {
            return method
                    + (rows.size() > 1 || first.find("call_offset") == null ? "" : " @" + first.text("call_offset"));
        }
        String file = first.find("source_file") instanceof String name ? Text.visible(name) + ":" : "line ";
        return method + " (" + file
                + (lines.size() > LINES_LISTED
                        ? lines.get(0) + "–" + lines.get(lines.size() - 1)
                        : lines.stream().map(String::valueOf).collect(joining(", ")))
                + ")";
    }
}
