package dev.jitlake.notebooks;

import dev.jitlake.api.Table;
import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.UsageException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A chart of a table's columns, which a notebook shows. It is immutable: each option gives a new chart.
 *
 * <p>A row that cannot be drawn, for a NULL or for a value of 0 or less on a log axis, is left out and counted under the
 * chart. A wrong column throws a {@link JitlakeException}.
 *
 * <pre>{@code
 * Chart.scatter(table, "bytecode_bytes", "code_bytes").by("compiler").label("method").logX().logY()
 * }</pre>
 */
public final class Chart {
    enum Kind {
        SCATTER,
        LINE,
        BARS
    }

    /** @param x for bars, the column of their labels */
    record Layout(
            Kind kind,
            String x,
            List<String> ys,
            @Nullable String by,
            @Nullable String label,
            boolean isLogX,
            boolean isLogY) {}

    private final Table table;
    private final Layout layout;
    private final @Nullable String title;

    private Chart(Table table, Layout layout, @Nullable String title) {
        this.table = table;
        this.layout = layout;
        this.title = title;
    }

    /** A point for each row. */
    public static Chart scatter(Table table, String x, String y) {
        return of(table, Kind.SCATTER, x, List.of(y));
    }

    /**
     * A line through the rows in the order of {@code x}, for each of some columns. Dates and other texts stand at equal
     * distances, in natural order: {@code build-9} before {@code build-10}.
     */
    public static Chart line(Table table, String x, String y, String... moreYs) {
        List<String> ys = new ArrayList<>(List.of(y));
        ys.addAll(List.of(moreYs));
        return of(table, Kind.LINE, x, List.copyOf(ys));
    }

    /** A horizontal bar for each row, in the table's order. A negative value has its figure and an empty bar. */
    public static Chart bars(Table table, String label, String value) {
        return of(table, Kind.BARS, label, List.of(value));
    }

    private static Chart of(Table table, Kind kind, String x, List<String> ys) {
        // Reading the columns makes a mistake fail on the line that has it, and not when the chart is shown.
        if (kind != Kind.SCATTER) {
            table.select(x);
        } else {
            table.doubles(x, Double.NaN);
        }
        ys.forEach(y -> table.doubles(y, Double.NaN));
        return new Chart(table, new Layout(kind, x, ys, null, null, false, false), null);
    }

    /** With a colour, and a line, for each value of a column. Not for bars. */
    public Chart by(String column) {
        table.select(column);
        return with("by", column, layout.label, layout.isLogX, layout.isLogY);
    }

    /** With each point named by a column when the pointer rests on it. Not for bars. */
    public Chart label(String column) {
        table.select(column);
        return with("label", layout.by, column, layout.isLogX, layout.isLogY);
    }

    /** With a logarithmic x axis. Not for bars. */
    public Chart logX() {
        return with("logX", layout.by, layout.label, true, layout.isLogY);
    }

    /** With a logarithmic y axis. Not for bars. */
    public Chart logY() {
        return with("logY", layout.by, layout.label, layout.isLogX, true);
    }

    /** With a heading. */
    public Chart title(String text) {
        return new Chart(table, layout, text);
    }

    private Chart with(String option, @Nullable String by, @Nullable String label, boolean isLogX, boolean isLogY) {
        if (layout.kind == Kind.BARS) {
            throw new UsageException(option + " applies to scatter and line charts, not to bars");
        }
        return new Chart(table, new Layout(layout.kind, layout.x, layout.ys, by, label, isLogX, isLogY), title);
    }

    /** The chart as a piece of HTML that brings its own style and needs no script. */
    public String html() {
        Output output = layout.kind == Kind.BARS
                ? BarChart.of(table, layout.x, layout.ys.get(0))
                : new PointChart(table, layout).output();
        return output.html(Objects.requireNonNullElse(title, ""), table.notes());
    }

    @Override
    public String toString() {
        return "Chart of " + String.join(", ", layout.ys) + " by " + layout.x;
    }
}
