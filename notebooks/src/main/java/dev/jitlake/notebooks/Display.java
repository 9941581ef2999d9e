package dev.jitlake.notebooks;

import dev.jitlake.api.InlineTrees;
import dev.jitlake.api.Table;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.tree.Drawing;
import dev.jitlake.jobs.tree.FoundTrees;
import dev.jitlake.report.html.Html;
import dev.jitlake.report.html.HtmlTable;
import dev.jitlake.report.html.TreeHtml;
import dev.jitlake.schemas.UsageException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Results as a notebook shows them. It is public for the kernel's start-up script, and is no part of the API. */
public final class Display {
    private static final int ROWS = 25;

    private Display() {}

    public static String html(Table table) {
        return html(table, ROWS);
    }

    public static String html(Table table, int mostRows) {
        if (mostRows < 0) {
            throw new UsageException("the number of rows to show must be 0 or more, not " + mostRows);
        }
        int shown = Math.min(table.size(), mostRows);
        List<List<@Nullable Object>> columns =
                table.columns().stream().map(table::values).toList();
        List<Line> lines = IntStream.range(0, shown)
                .mapToObj(row -> new Line(
                        table.columns(),
                        columns.stream()
                                .<@Nullable Object>map(column -> column.get(row))
                                .toList()))
                .toList();
        String markup = new HtmlTable(table.columns()).add("", lines).html();
        String advice = shown < table.size() ? " For more, call show(table, rows)." : "";
        return new Output(markup, extent(shown, table.size()) + advice).html("", table.notes());
    }

    /** The first tree is open, and each of the others folds into one line. */
    public static String html(InlineTrees found) {
        List<? extends Drawing> trees = ((FoundTrees.Holder) found).found().trees();
        List<Map<String, String>> others = trees.stream()
                .skip(1)
                .map(tree -> Map.of(
                        "summary",
                        Html.label(String.join(" · ", tree.draw().subList(0, 2))),
                        "tree",
                        TreeHtml.of(tree.outline())))
                .toList();
        String markup = Output.fill(
                "trees.html", Map.of("first", TreeHtml.of(trees.get(0).outline()), "others", others));
        return new Output(markup, "").html("", found.notes());
    }

    static String extent(int shown, int rows) {
        return (shown < rows ? "The first " + Text.count(shown) + " of " : "") + Text.count(rows, "row") + ".";
    }
}
