package dev.jitlake.notebooks;

import dev.jitlake.api.InlineTrees;
import dev.jitlake.api.Table;
import dev.jitlake.jobs.AnswerTable;
import dev.jitlake.jobs.FoundTrees;
import dev.jitlake.jobs.Result.Line;
import dev.jitlake.jobs.html.Html;
import dev.jitlake.jobs.html.HtmlTable;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.tree.Drawing;
import dev.jitlake.schemas.UsageException;
import java.util.List;
import java.util.Map;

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
        List<Line> lines = ((AnswerTable) table).result().lines();
        int shown = Math.min(lines.size(), mostRows);
        String markup =
                new HtmlTable(table.columns()).add("", lines.subList(0, shown)).html();
        String advice = shown < lines.size() ? " For more, call show(table, rows)." : "";
        return new Output(markup, extent(shown, lines.size()) + advice).html("", table.notes());
    }

    /** The first tree is open, and each of the others folds into one line. */
    public static String html(InlineTrees found) {
        List<? extends Drawing> trees = ((FoundTrees) found).trees();
        List<Map<String, String>> others = trees.stream()
                .skip(1)
                .map(tree -> Map.of(
                        "summary", Html.label(String.join(" · ", tree.draw().subList(0, 2))), "tree", tree.html()))
                .toList();
        String markup = Output.fill("trees.html", Map.of("first", trees.get(0).html(), "others", others));
        return new Output(markup, "").html("", found.notes());
    }

    static String extent(int shown, int rows) {
        return (shown < rows ? "The first " + Text.count(shown) + " of " : "") + Text.count(rows, "row") + ".";
    }
}
