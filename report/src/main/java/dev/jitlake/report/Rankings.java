package dev.jitlake.report;

import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.report.html.Bars;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;

/** Draws the first rows of a ranking of methods or sites. */
final class Rankings {
    private Rankings() {}

    /** A bar for each of the first rows that have a weight. */
    static Bars bars(
            Facts facts, List<Line> rows, String method, String tag, String weight, DoubleFunction<String> amount) {
        Bars bars = new Bars();
        rows.stream()
                .filter(row -> row.has(weight))
                .limit(Figure.BARS)
                .forEach(row ->
                        add(bars, facts, row, method, tag, amount.apply(row.number(weight)), row.number(weight)));
        return bars;
    }

    /** A bar under the source line of the column {@code method}, to which it leads, and the text of the column {@code tag}. */
    static void add(Bars bars, Facts facts, Line row, String method, String tag, String amount, double size) {
        bars.add(new Bars.Bar(
                SourceLine.of(row, method),
                row.has(tag) ? withoutPackage(row.text(tag)) : "",
                facts.link(row, method, Map.of()),
                amount,
                "",
                size));
    }

    /** A hidden class also loses its address. */
    static String withoutPackage(String type) {
        return type.replaceAll("^[\\w.]*\\.|/0x\\p{XDigit}+$", "");
    }
}
