package dev.jitlake.report;

import dev.jitlake.jobs.compare.LabelValues;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.trend.Metric;
import dev.jitlake.jobs.trend.Trend;
import dev.jitlake.report.KeyFinding.Kind;
import dev.jitlake.report.Report.Finding;
import dev.jitlake.report.Report.Headline;
import dev.jitlake.report.Report.Statement;
import dev.jitlake.report.html.Html;
import dev.jitlake.report.html.Plot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The nights of a label: what stepped, and a chart of each figure. */
final class TrendSection {
    private static final String JOB = "trend";
    private static final int CHARTS = 18;
    private static final int STEPS = 10;

    /** Each night is an element of the page. */
    private static final int NIGHTS = 120;

    private TrendSection() {}

    static Optional<Section> of(Facts facts, String label) {
        List<String> all = facts.valuesOf(label);
        if (all.size() < 2) {
            return Optional.empty();
        }
        Map<String, String> parameters = label.equals(LabelValues.DATE) ? Map.of() : Map.of(Trend.LABEL.name(), label);
        Result trend = facts.job(JOB, parameters);
        List<String> nights = all.subList(Math.max(0, all.size() - NIGHTS), all.size());
        Comparator<Line> byNight = Comparator.comparing(row -> nights.indexOf(Trend.nightOf(row)));
        List<Line> rows = trend.lines().stream()
                .filter(row -> nights.contains(Trend.nightOf(row)))
                .toList();
        List<Line> steps = rows.stream()
                .filter(row -> row.has("step"))
                .sorted(byNight.reversed().thenComparing(TrendSection::isBelowTopTier))
                .toList();

        // The series with the latest steps come first.
        Map<String, List<Line>> series = new LinkedHashMap<>();
        steps.forEach(step -> series.putIfAbsent(step.text("series"), new ArrayList<>()));
        rows.forEach(row -> series.computeIfAbsent(row.text("series"), name -> new ArrayList<>())
                .add(row));
        List<Figure> figures = new ArrayList<>();
        List<Figure> stepped = new ArrayList<>();
        for (List<Line> own : series.values()) {
            for (Metric metric : Metric.values()) {
                List<Line> known = own.stream()
                        .filter(row -> row.find(metric.column) != null)
                        .toList();
                if (known.size() > 1) {
                    figures.add(figure(label, nights, known, metric, facts.command(JOB, parameters)));
                    if (!steps.isEmpty() && known.contains(steps.get(0)) && metric.stepsIn(steps.get(0))) {
                        stepped.add(figures.get(figures.size() - 1));
                    }
                }
            }
        }
        if (figures.isEmpty()) {
            return Optional.empty();
        }
        List<Note> notes = new ArrayList<>(trend.notes());
        notes.removeIf(note -> note.code().equals("step"));
        return Optional.of(new Section(
                        "trend",
                        "Trend",
                        "Night to night",
                        "Totals for each value of the label " + label
                                + ", at their median over repeats. A step is a change beyond the noise of the"
                                + " earlier nights. The last " + Text.count(nights.size(), "night") + " have "
                                + Text.count(steps.size(), "step") + ".",
                        steps.stream()
                                .limit(STEPS)
                                .map(step -> finding(label, step))
                                .toList(),
                        Figure.first(CHARTS, figures, JOB, notes),
                        List.of(),
                        notes)
                .offering(Optional.of(new KeyFinding(
                        Kind.TREND,
                        true,
                        headline(facts, label, nights, steps, facts.command(JOB, parameters)),
                        (stepped.isEmpty() ? figures : stepped).get(0)))));
    }

    /** Of the latest step. */
    private static Headline headline(Facts facts, String label, List<String> nights, List<Line> steps, String command) {
        if (steps.isEmpty()) {
            String span = label + " from " + nights.get(0) + " to " + nights.get(nights.size() - 1);
            return new Headline("No step in " + Text.count(nights.size(), "night"), span, "", command);
        }
        Line step = steps.get(0);
        int night = nights.indexOf(Trend.nightOf(step));
        Map<String, String> sides = Map.of(
                "base", label + "=" + nights.get(Math.max(0, night - 1)), "head", label + "=" + nights.get(night));
        return new Headline(
                "Step at " + label + "=" + Trend.nightOf(step) + ": " + Metric.stepsOf(step),
                step.text("series"),
                (step.find("changed") instanceof String changed ? "Changed: " + changed + ". " : "")
                        + "The latest of " + Text.count(steps.size(), "step") + " in "
                        + Text.count(nights.size(), "night") + ".",
                night == 0
                        ? command
                        : facts.command(Metric.SCORE.stepsIn(step) ? "benchmark-diff" : "diff-methods", sides));
    }

    private static boolean isBelowTopTier(Line row) {
        return row.find("compiler") != null && !Group.of(row).isTopTier();
    }

    private static Finding finding(String label, Line step) {
        List<Statement> statements =
                new ArrayList<>(List.of(new Statement("Step", "Step: " + Metric.stepsOf(step) + ".")));
        for (List<String> topic : List.of(
                List.of("Changed", "changed"), List.of("Methods", "moved_methods"), List.of("Sites", "moved_sites"))) {
            if (step.find(topic.get(1)) instanceof String text) {
                statements.add(new Statement(topic.get(0), topic.get(0) + ": " + Text.visible(text) + "."));
            }
        }
        return new Finding(
                Text.visible("Step at " + label + "=" + Trend.nightOf(step)),
                Text.visible(step.text("series")),
                statements);
    }

    private static Figure figure(String label, List<String> nights, List<Line> rows, Metric metric, String command) {
        double most = rows.stream()
                .mapToDouble(row -> row.number(metric.column))
                .max()
                .orElse(0);
        Plot plot = new Plot(
                Plot.Axis.ofNames(nights),
                Plot.Axis.round(
                        0, metric == Metric.SCORE && most > 0 ? 1.1 * most : Math.max(6, 1.1 * most), metric::text),
                Html.label(label));
        Line last = null;
        for (Line row : rows) {
            double x = nights.indexOf(Trend.nightOf(row));
            double y = row.number(metric.column);
            String title = Trend.nightOf(row) + ": " + metric.text(y)
                    + (row.find("changed") == null ? "" : "; " + row.text("changed"));
            if (row.find("gap") != null) {
                plot.dot("predicted", x, y, 6, title + "; " + row.text("gap"));
                continue;
            }
            plot.dot("bar", x, y, 5, title);
            if (metric.stepsIn(row)) {
                plot.marker(x, "");
            }
            // Times of unlike recordings do not continue one another.
            if (last != null && (metric != Metric.TIME || Group.timing(last).equals(Group.timing(row)))) {
                plot.line("curve", nights.indexOf(Trend.nightOf(last)), last.number(metric.column), x, y);
            }
            last = row;
        }
        String title = metric.title
                + (rows.get(0).find("unit") == null ? "" : " in " + rows.get(0).text("unit"));
        return new Figure(
                title,
                rows.get(0).text("series"),
                plot.svg(title + " against " + label),
                Text.count(rows.size(), "night") + ". A dashed line marks a step, and a hollow point a partial night.",
                command);
    }
}
