package dev.jitlake.report;

import static dev.jitlake.jobs.output.Text.count;
import static dev.jitlake.jobs.output.Text.decimals;
import static java.util.stream.Collectors.groupingBy;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.report.html.Html;
import dev.jitlake.report.html.Plot;
import dev.jitlake.report.html.Plot.Axis;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;

/** JIT time or code size against bytecode size: the density of the compilations on log axes, and the fitted line. */
final class FitCharts {
    private static final String FITS = "size-vs-time";
    private static final String DENSITY = "size-density";
    private static final int CELLS_PER_DECADE = 10;
    private static final Map<String, String> GRID = Map.of("cells", Integer.toString(CELLS_PER_DECADE));
    private static final double CELL = 1.0 / CELLS_PER_DECADE;
    private static final int RINGS = 4;

    /** The least distance between two rings, as a share of the axes. */
    private static final double RING_ROOM = 0.045;

    private FitCharts() {}

    /** The charts share their axes, so that groups compare by eye. */
    static List<Figure> of(Facts facts, boolean ofTime) {
        List<Line> cells = facts.job(DENSITY, GRID).lines().stream()
                .filter(cell -> cell.is("measure", "jit_time_ns") == ofTime)
                .toList();
        Axis x = decades(cells, "log_x", size -> count(Math.round(size)));
        Axis y = decades(cells, "log_y", ofTime ? Text::duration : Text::bytes);
        Map<Group, List<Line>> byGroup = cells.stream().collect(groupingBy(Group::of));
        List<Figure> figures = new ArrayList<>();
        for (Group group : facts.groups()) {
            for (Line fit : facts.fits(group)) {
                if (fit.is("measure", "jit_time_ns") == ofTime && fit.integer("n") >= Findings.MIN_SAMPLE) {
                    List<Line> own = byGroup.getOrDefault(group, List.of()).stream()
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
            String name = (cell.integer("n") == 1 ? "" : count(cell.integer("n"), "compilation") + ", such as ")
                    + Html.brief(cell.get("method"));
            plot.cell(0.25 + 0.75 * shade, cell.number("log_x"), cell.number("log_y"), CELL, name);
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

        for (Line cell : outstanding(cells, one -> logY(one) - intercept - slope * logX(one), x, y)) {
            String cost = fit.is("measure", "jit_time_ns")
                    ? Text.duration(cell.number("cost"))
                    : Text.bytes(cell.number("cost"));
            plot.ring(
                    logX(cell),
                    logY(cell),
                    Html.brief(cell.get("method")) + ": " + cost + " for " + count(cell.integer("total_bytes"))
                            + " B of " + group.code(),
                    facts.link(cell, "method", GRID));
        }

        String subtitle = fit.is("measure", "jit_time_ns") ? Group.timing(fit) : fit.text("measure");
        String caption = "slope " + decimals(slope, 2) + " · R² " + decimals(fit.number("r2"), 2) + " · Spearman "
                + decimals(fit.number("spearman"), 2) + " · n = " + count(fit.integer("n"));
        return new Figure(
                group.title(),
                subtitle,
                plot.svg(subtitle + " against " + group.code() + " size: " + caption),
                caption,
                facts.command(DENSITY, GRID) + "\n" + facts.command(FITS));
    }

    /** The costliest compilation, then those furthest above the line, leaving out any whose ring would hide another. */
    private static List<Line> outstanding(List<Line> cells, ToDoubleFunction<Line> excess, Axis x, Axis y) {
        List<Line> chosen = new ArrayList<>();
        cells.stream().max(Comparator.comparingDouble(FitCharts::logY)).ifPresent(chosen::add);
        for (Line cell : cells.stream()
                .sorted(Comparator.comparingDouble(excess).reversed())
                .toList()) {
            if (chosen.size() < RINGS
                    && chosen.stream()
                            .allMatch(other -> Math.hypot(
                                            x.share(logX(cell)) - x.share(logX(other)),
                                            y.share(logY(cell)) - y.share(logY(other)))
                                    > RING_ROOM)) {
                chosen.add(cell);
            }
        }
        return chosen;
    }

    private static double logX(Line cell) {
        return Math.log10(cell.number("total_bytes"));
    }

    private static double logY(Line cell) {
        return Math.log10(cell.number("cost"));
    }

    private static Axis decades(List<Line> cells, String column, DoubleFunction<String> label) {
        DoubleSummaryStatistics range = range(cells, column);
        return new Axis(range.getMin() - 2 * CELL, range.getMax() + 2 * CELL, 1, log -> label.apply(Math.pow(10, log)));
    }

    private static DoubleSummaryStatistics range(List<Line> cells, String column) {
        return cells.stream().mapToDouble(cell -> cell.number(column)).summaryStatistics();
    }
}
