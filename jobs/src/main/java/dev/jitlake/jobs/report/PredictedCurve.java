package dev.jitlake.jobs.report;

import dev.jitlake.jobs.Result.Line;
import dev.jitlake.jobs.html.Plot;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.report.SweepSection.Curve;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * What {@code what-if} predicts for one measure along a sweep's curve.
 *
 * @param checks rows of {@code what-if-check}, by rising value; there is at least one
 */
record PredictedCurve(Measure measure, List<Line> checks) {
    private record Point(double x, double y, boolean isPredicted) {}

    /** A check belongs to a curve if it has the curve's own figures, and so is over the same runs and methods. */
    static Optional<PredictedCurve> of(Curve curve, Measure measure, List<Line> checks) {
        if (measure == Measure.JFR_CODE) {
            return Optional.empty();
        }
        List<Line> own = checks.stream()
                .filter(check -> Group.of(check).equals(Group.of(curve.first()))
                        && check.is("flag", curve.first().text("flag"))
                        && check.has("predicted_" + measure.column)
                        && passesThrough(curve, measure, check, "recorded_value", "observed_")
                        && passesThrough(curve, measure, check, "value", "real_"))
                .toList();
        return own.isEmpty() ? Optional.empty() : Optional.of(new PredictedCurve(measure, own));
    }

    double highest() {
        return checks.stream().mapToDouble(this::predicted).max().orElseThrow();
    }

    void draw(Plot plot) {
        Line first = checks.get(0);
        List<Point> points = new ArrayList<>();
        points.add(new Point(first.number("recorded_value"), first.number("observed_" + measure.column), false));
        checks.forEach(check -> points.add(new Point(check.number("value"), predicted(check), true)));
        points.sort(Comparator.comparingDouble(Point::x));
        for (int i = 0; i < points.size(); i++) {
            Point point = points.get(i);
            if (point.isPredicted) {
                plot.point(
                        "predicted",
                        point.x,
                        point.y,
                        "Predicted: " + measure.unit().apply(point.y));
            }
            if (i > 0) {
                plot.line("limit", points.get(i - 1).x, points.get(i - 1).y, point.x, point.y);
            }
        }
    }

    String caption() {
        Line worst = checks.stream()
                .max(Comparator.comparingDouble(check -> Math.abs(ratio(check) - 1)))
                .orElseThrow();
        double missing = worst.number("bodies_missing_share");
        return "Dashed: predicted from the runs at " + worst.text("recorded_value") + " alone. It is furthest off at "
                + worst.text("value") + ", by " + Measure.percent(ratio(worst))
                + (missing > 0 ? ", where the lake lacks " + Text.percent(missing) + " of the callees' bodies." : ".");
    }

    private double predicted(Line check) {
        return check.number("predicted_" + measure.column);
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
