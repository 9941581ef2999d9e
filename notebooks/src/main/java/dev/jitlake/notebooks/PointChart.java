package dev.jitlake.notebooks;

import dev.jitlake.api.Table;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.notebooks.Chart.Kind;
import dev.jitlake.notebooks.Chart.Layout;
import dev.jitlake.report.html.Html;
import dev.jitlake.report.html.Plot;
import dev.jitlake.schemas.NaturalOrder;
import dev.jitlake.schemas.UsageException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Draws a scatter or line chart. */
final class PointChart {
    /** Each point is an element of the page, and is saved in the notebook. */
    private static final int MOST_POINTS = 20_000;

    /** As many as {@code output.html} has colours. */
    private static final int MOST_SERIES = 8;

    private static final int FEW_POINTS = 200;

    /** A point at its place on the axes, so on a log axis at its logarithm. */
    private record Point(double x, double y, String tooltip) {}

    private final Table table;
    private final Layout layout;
    /** What stands on the x axis, in order; empty if that holds numbers. */
    private final List<String> names;

    private final Scale across;
    private final Scale up;
    private final Map<String, List<Point>> series = new LinkedHashMap<>();
    private int unknown;
    private int notPositive;

    PointChart(Table table, Layout layout) {
        this.table = table;
        this.layout = layout;
        this.names = namesOf(table.values(layout.x()));
        if (!names.isEmpty() && layout.isLogX()) {
            throw new UsageException("logX takes numbers, which the column '" + layout.x() + "' does not hold");
        }
        this.across = new Scale(List.of(layout.x()), layout.isLogX());
        this.up = new Scale(layout.ys(), layout.isLogY());
        long points = (long) table.size() * layout.ys().size();
        if (points > MOST_POINTS) {
            throw new UsageException("a chart holds " + Text.count(MOST_POINTS) + " points, and this one has "
                    + Text.count(points) + "; group the rows, or end the query with USING SAMPLE 5000");
        }
        layout.ys().forEach(this::read);
        if (series.size() > MOST_SERIES) {
            throw new UsageException("a chart has " + MOST_SERIES + " colours, and this one needs " + series.size()
                    + "; filter the rows, or colour by another column");
        }
    }

    private static List<String> namesOf(List<@Nullable Object> values) {
        return NaturalOrder.sorted(values.stream()
                .filter(value -> value != null && !(value instanceof Number))
                .map(String::valueOf)
                .toList());
    }

    private double[] xs() {
        if (names.isEmpty()) {
            return table.doubles(layout.x(), Double.NaN);
        }
        Map<String, Integer> places = new HashMap<>();
        names.forEach(name -> places.put(name, places.size()));
        return table.values(layout.x()).stream()
                .mapToDouble(value -> value == null ? Double.NaN : places.getOrDefault(value.toString(), 0))
                .toArray();
    }

    private void read(String y) {
        double[] xs = xs();
        double[] ys = table.doubles(y, Double.NaN);
        List<String> xTexts = texts(layout.x());
        List<String> yTexts = texts(y);
        List<String> groups = texts(layout.by());
        List<String> labels = texts(layout.label());
        for (int row = 0; row < xs.length; row++) {
            if (!Double.isFinite(xs[row]) || !Double.isFinite(ys[row])) {
                unknown++;
            } else if (!across.holds(xs[row]) || !up.holds(ys[row])) {
                notPositive++;
            } else {
                String name = layout.ys().size() > 1 ? (groups.get(row) + " " + y).strip() : groups.get(row);
                String tooltip = labels.get(row) + (layout.label() == null ? "" : ": ") + xTexts.get(row) + " → "
                        + yTexts.get(row);
                series.computeIfAbsent(name, key -> new ArrayList<>())
                        .add(new Point(across.place(xs[row]), up.place(ys[row]), tooltip));
            }
        }
    }

    private List<String> texts(@Nullable String column) {
        return column == null
                ? IntStream.range(0, table.size()).mapToObj(row -> "").toList()
                : table.values(column).stream()
                        .map(value -> BarChart.text(column, value))
                        .toList();
    }

    Output output() {
        long drawn = range(Point::x).getCount();
        String caption = Text.count(drawn, "point") + "."
                + (unknown == 0
                        ? ""
                        : " Left out for a NULL or a number that is not finite: " + Text.count(unknown) + ".")
                + (notPositive == 0 ? "" : " Left out for 0 or less on a log axis: " + Text.count(notPositive) + ".");
        return new Output(drawn == 0 ? "" : draw(drawn), caption);
    }

    private String draw(long drawn) {
        boolean isLine = layout.kind() == Kind.LINE;
        Plot.Axis x = names.isEmpty() ? across.axis(range(Point::x), false) : Plot.Axis.ofNames(names);
        Plot plot = new Plot(x, up.axis(range(Point::y), isLine), across.title());
        List<Map<String, String>> legend = new ArrayList<>();
        series.forEach((name, points) -> {
            String colour = "s" + legend.size();
            legend.add(Map.of("colour", colour, "name", Html.label(name)));
            List<Point> ordered =
                    points.stream().sorted(Comparator.comparingDouble(Point::x)).toList();
            for (int i = 0; i < ordered.size(); i++) {
                Point point = ordered.get(i);
                plot.dot("dot " + colour, point.x, point.y, drawn <= FEW_POINTS ? 6 : 3, point.tooltip);
                if (isLine && i > 0) {
                    plot.line("curve " + colour, ordered.get(i - 1).x, ordered.get(i - 1).y, point.x, point.y);
                }
            }
        });
        return Output.fill(
                "points.html",
                Map.of(
                        "yTitle",
                        up.title(),
                        "isCrowded",
                        drawn > FEW_POINTS,
                        "svg",
                        plot.svg(String.join(", ", layout.ys()) + " against " + layout.x()),
                        "legend",
                        layout.by() == null && layout.ys().size() == 1 ? List.of() : legend));
    }

    private DoubleSummaryStatistics range(ToDoubleFunction<Point> coordinate) {
        return series.values().stream()
                .flatMap(List::stream)
                .mapToDouble(coordinate)
                .summaryStatistics();
    }
}
