package dev.jitlake.report;

import dev.jitlake.jobs.compare.Measure;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.report.SweepSection.Curve;
import dev.jitlake.report.html.Plot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * What {@code what-if} predicts for one measure along a sweep's curve.
 *
 * @param checks rows of {@code what-if-check}, by rising value; there is at least one, and each has a range
 */
record PredictedCurve(Measure measure, List<Line> checks) {
    private record Point(double x, double y) {}

    /** A check belongs to a curve if it has the curve's own figures, and so is over the same runs and methods. */
    static Optional<PredictedCurve> of(Curve curve, Measure measure, List<Line> checks) {
        if (measure != Measure.INLINES && measure != Measure.CODE) {
            return Optional.empty();
        }
        List<Line> own = checks.stream()
                .filter(check -> Group.ofAnyConfiguration(check).equals(Group.ofAnyConfiguration(curve.first()))
                        && check.is("flag", curve.first().text("flag"))
                        && check.has("predicted_" + measure.column + "_high")
                        && passesThrough(curve, measure, check, "recorded_value", "observed_")
                        && passesThrough(curve, measure, check, "value", "real_"))
                .toList();
        return own.isEmpty() ? Optional.empty() : Optional.of(new PredictedCurve(measure, own));
    }

    double highest() {
        return checks.stream().mapToDouble(check -> end(check, "_high")).max().orElseThrow();
    }

    void draw(Plot plot) {
        Line first = checks.get(0);
        for (Line check : checks) {
            double x = check.number("value");
            double low = end(check, "_low");
            double high = end(check, "_high");
            plot.line("range", x, low, x, high);
            plot.point(
                    "predicted",
                    x,
                    predicted(check),
                    "Predicted: " + measure.unit().apply(predicted(check)) + " ("
                            + measure.unit().apply(low) + " to "
                            + measure.unit().apply(high) + ")");
        }
        List<Point> points = new ArrayList<>();
        points.add(new Point(first.number("recorded_value"), first.number("observed_" + measure.column)));
        checks.forEach(check -> points.add(new Point(check.number("value"), predicted(check))));
        points.sort(Comparator.comparingDouble(Point::x));
        for (int i = 1; i < points.size(); i++) {
            plot.line("limit", points.get(i - 1).x, points.get(i - 1).y, points.get(i).x, points.get(i).y);
        }
    }

    String caption() {
        Line worst = checks.stream()
                .max(Comparator.comparingDouble(check -> Math.abs(ratio(check) - 1)))
                .orElseThrow();
        double missing = worst.number("bodies_missing_share");
        return "Dashed: predicted from the runs at " + worst.text("recorded_value")
                + " alone, with the range that held 90% of reruns. It is furthest off at "
                + worst.text("value") + ", by " + Measure.percent(ratio(worst))
                + (missing > 0 ? ", where the lake lacks " + Text.percent(missing) + " of the callees' bodies." : ".");
    }

    private double predicted(Line check) {
        return check.number("predicted_" + measure.column);
    }

    private double end(Line check, String suffix) {
        return check.number("predicted_" + measure.column + suffix);
    }

    private double ratio(Line check) {
        return predicted(check) / check.number("real_" + measure.column);
    }

    /** The check rounds its sums of medians. */
    private static boolean passesThrough(Curve curve, Measure measure, Line check, String value, String side) {
        String column = side + measure.column;
        return check.has(column)
                && check.number(column) > 0
                && curve.points().stream()
                        .anyMatch(point -> point.text("value").equals(check.text(value))
                                && Math.abs(point.number(measure.column) - check.number(column)) <= 1);
    }
}
