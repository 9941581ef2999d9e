package dev.jitlake.jobs.report;

import static dev.jitlake.jobs.output.Text.count;
import static dev.jitlake.jobs.output.Text.decimals;

import dev.jitlake.jobs.Result.Line;
import dev.jitlake.jobs.html.Plot;
import dev.jitlake.jobs.html.Plot.Axis;
import dev.jitlake.jobs.output.Text;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.DoubleFunction;

/** JIT time or code size against bytecode size: the density of the compilations on log axes, and the fitted line. */
final class FitCharts {
    private static final double CELL = 1.0 / Facts.CELLS_PER_DECADE;

    private FitCharts() {}

    /** The charts share their axes, so that groups compare by eye. */
    static List<Figure> of(Facts facts, boolean ofTime) {
        List<Line> cells = facts.density().lines().stream()
                .filter(cell -> cell.is("measure", "jit_time_ns") == ofTime)
                .toList();
        Axis x = decades(cells, "log_x", size -> count(Math.round(size)));
        Axis y = decades(cells, "log_y", ofTime ? Text::duration : Text::bytes);
        List<Figure> figures = new ArrayList<>();
        for (Group group : facts.groups()) {
            for (Line fit : facts.fits(group)) {
                if (fit.is("measure", "jit_time_ns") == ofTime && fit.integer("n") >= Findings.MIN_SAMPLE) {
                    List<Line> own = group.in(facts.density()).stream()
                            .filter(cell -> Facts.sameSeries(cell, fit))
                            .toList();
                    figures.add(figure(facts, group, fit, own, x, y));
                }
            }
        }
        return figures;
    }

    private static Figure figure(Facts facts, Group group, Line fit, List<Line> cells, Axis x, Axis y) {
        Plot plot = new Plot(x, y, group.code() + " bytes, root plus inlined");
        double most = range(cells, "n").getMax();
        for (Line cell : cells) {
            double shade = Math.log(cell.number("n")) / Math.log(Math.max(most, 2));
            plot.cell(
                    0.25 + 0.75 * shade,
                    cell.number("log_x"),
                    cell.number("log_y"),
                    CELL,
                    count(cell.integer("n"), "compilation"));
        }

        DoubleSummaryStatistics sizes = range(cells, "log_x");
        double slope = fit.number("slope");
        double intercept = fit.number("intercept") / Math.log(10);
        plot.line(
                "fit",
                sizes.getMin(),
                intercept + slope * sizes.getMin(),
                sizes.getMax(),
                intercept + slope * sizes.getMax());

        String subtitle = fit.is("measure", "jit_time_ns") ? Group.timing(fit) : fit.text("measure");
        String caption = "slope " + decimals(slope, 2) + " · R² " + decimals(fit.number("r2"), 2) + " · Spearman "
                + decimals(fit.number("spearman"), 2) + " · n = " + count(fit.integer("n"));
        return new Figure(
                group.title(),
                subtitle,
                plot.svg(subtitle + " against " + group.code() + " size: " + caption),
                caption,
                facts.command("size-vs-time"));
    }

    private static Axis decades(List<Line> cells, String column, DoubleFunction<String> label) {
        DoubleSummaryStatistics range = range(cells, column);
        return new Axis(range.getMin() - 2 * CELL, range.getMax() + 2 * CELL, 1, log -> label.apply(Math.pow(10, log)));
    }

    private static DoubleSummaryStatistics range(List<Line> cells, String column) {
        return cells.stream().mapToDouble(cell -> cell.number(column)).summaryStatistics();
    }
}
