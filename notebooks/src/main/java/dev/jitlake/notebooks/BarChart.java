package dev.jitlake.notebooks;

import dev.jitlake.api.Table;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.report.html.Bars;
import dev.jitlake.report.html.HtmlTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Draws a bar chart. */
final class BarChart {
    private static final int MOST_BARS = 50;

    private BarChart() {}

    static Output of(Table table, String label, String value) {
        List<@Nullable Object> labels = table.values(label);
        List<@Nullable Object> values = table.values(value);
        double[] sizes = table.doubles(value, Double.NaN);
        int shown = Math.min(table.size(), MOST_BARS);
        Bars bars = new Bars();
        for (int row = 0; row < shown; row++) {
            bars.add(
                    text(label, labels.get(row)),
                    text(value, values.get(row)),
                    "",
                    Double.isFinite(sizes[row]) ? sizes[row] : 0);
        }
        return new Output(bars.html(), value + " by " + label + ". " + Display.extent(shown, table.size()));
    }

    /** A value as a table shows it, except that a NULL has no cell here to leave empty. */
    static String text(String column, @Nullable Object value) {
        return value == null ? Text.cell(null) : HtmlTable.text(column, value);
    }
}
