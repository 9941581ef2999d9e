package dev.jitlake.report;

import static dev.jitlake.jobs.output.Text.count;
import static dev.jitlake.jobs.output.Text.decimals;
import static dev.jitlake.jobs.output.Text.percent;
import static java.util.stream.Collectors.joining;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.report.KeyFinding.Kind;
import dev.jitlake.report.Report.Finding;
import dev.jitlake.report.Report.Headline;
import dev.jitlake.report.Report.Statement;
import dev.jitlake.report.html.Plot;
import dev.jitlake.report.html.Plot.Axis;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleFunction;

/** What single inlines add to code and JIT time, as {@code capture --marginal} measured it. */
final class MarginalSection {
    private static final String JOB = "marginal-cost";
    private static final int FIGURES_SHOWN = 12;
    private static final Map<String, String> BY_CALLEE_SIZE = Map.of("by", "il_bytes");

    private record Cost(String title, String column, DoubleFunction<String> unit) {
        double mean(Line band) {
            return band.number(column) / band.number("n");
        }
    }

    private static final Cost CODE = new Cost("Code", "size_delta_bytes", bytes -> decimals(bytes, 0) + " B");
    private static final Cost TIME = new Cost("JIT time", "time_delta_ns", ns -> decimals(ns / 1000, 0) + " µs");

    private MarginalSection() {}

    static Optional<Section> of(Facts facts) {
        if (!facts.has("steps")) {
            return Optional.empty();
        }
        Result totals = facts.job(JOB, Map.of("by", "all"));
        List<Finding> findings = new ArrayList<>();
        List<Figure> figures = new ArrayList<>();
        List<KeyFinding> offers = new ArrayList<>();
        for (Line total : totals.lines()) {
            if (total.has("regime") && total.integer("n") >= Findings.MIN_SAMPLE) {
                Group group = Group.of(total);
                Finding finding = finding(facts, group, total);
                findings.add(finding);
                figure(facts, group, CODE, BY_CALLEE_SIZE, "callee")
                        .ifPresent(picture -> offers.add(offer(facts, group, finding, picture)));
                for (Cost cost : List.of(CODE, TIME)) {
                    figure(facts, group, cost, BY_CALLEE_SIZE, "callee").ifPresent(figures::add);
                    figure(facts, group, cost, Map.of("by", "tree_bytes_before"), "root so far")
                            .ifPresent(figures::add);
                }
            }
        }
        List<Note> notes = new ArrayList<>(totals.notes());
        notes.removeIf(note -> !note.code().equals("step-gaps"));
        List<Figure> shown = Figure.first(FIGURES_SHOWN, figures, JOB, notes);
        return Optional.of(new Section(
                        "marginal",
                        "Marginal",
                        "What one inline adds",
                        "Each root was compiled again with one more inline each time. A point is the mean over a band of sizes"
                                + " with at least " + Findings.MIN_SAMPLE + " inlines.",
                        findings,
                        shown,
                        List.of(JobTable.of(facts, JOB, BY_CALLEE_SIZE)),
                        notes)
                .offering(offers.stream().min(KeyFinding.RANK)));
    }

    private static KeyFinding offer(Facts facts, Group group, Finding finding, Figure picture) {
        String title = finding.statements().get(0).text();
        Headline headline = new Headline(
                title.substring(0, title.length() - 1),
                group.title() + ", " + finding.scope(),
                finding.statements().stream()
                        .skip(1)
                        .limit(1)
                        .map(Statement::text)
                        .collect(joining()),
                facts.command(ModelsSection.SIZE));
        return new KeyFinding(Kind.MARGINAL_COST, group.isTopTier(), headline, picture);
    }

    private static Finding finding(Facts facts, Group group, Line total) {
        List<Statement> statements = new ArrayList<>();
        statements.add(new Statement(
                "Code size",
                "An inline adds a mean of " + CODE.unit.apply(CODE.mean(total)) + " and a median of "
                        + CODE.unit.apply(total.number("median_size_delta_bytes")) + "; "
                        + percent(total.number("n_shrink") / total.number("n")) + " shrink the code."));
        if (total.has(TIME.column)) {
            statements.add(new Statement(
                    "JIT time",
                    "It adds a mean of " + TIME.unit.apply(TIME.mean(total))
                            + " of the compiler's CPU time, and a median of "
                            + TIME.unit.apply(total.number("median_time_delta_ns")) + "."));
        }
        List<Line> models = group.in(facts.job(ModelsSection.SIZE, ModelsSection.INLINES)).stream()
                .filter(model -> model.has("r2"))
                .toList();
        if (!models.isEmpty()) {
            Line best = models.get(models.size() - 1);
            statements.add(new Statement(
                    "Model",
                    "On held-out " + (best.is("folds_by", "target") ? "targets" : "classes") + ", a forest has "
                            + scores(best)
                            + (models.get(0).is("model", "il-size")
                                    ? "; a line through the callee's size, " + scores(models.get(0))
                                    : "")
                            + (best.integer("n") < total.integer("n")
                                    ? " (n = " + count(best.integer("n")) + ")."
                                    : ".")));
        }
        return new Finding(
                "One inline more: " + group.title(), count(total.integer("n"), "measured inline"), statements);
    }

    private static String scores(Line model) {
        return "R² " + decimals(model.number("r2"), 2) + " and " + percent(model.number("sign_accuracy"))
                + " right signs";
    }

    private static Optional<Figure> figure(Facts facts, Group group, Cost cost, Map<String, String> by, String size) {
        List<Line> bands = group.in(facts.job(JOB, by)).stream()
                .filter(band -> band.has("size_to") && band.has(cost.column) && band.has("is_force_inline"))
                .filter(band -> band.integer("n") >= Findings.MIN_SAMPLE)
                .toList();
        if (bands.size() < 2) {
            return Optional.empty();
        }
        DoubleSummaryStatistics xs =
                bands.stream().mapToDouble(MarginalSection::x).summaryStatistics();
        DoubleSummaryStatistics ys = bands.stream().mapToDouble(cost::mean).summaryStatistics();
        double margin = Math.max(4, ys.getMax() - Math.min(0, ys.getMin())) / 12;
        Plot plot = new Plot(
                new Axis(xs.getMin() - 0.5, xs.getMax() + 0.5, 1, at -> Text.count(Math.round(Math.pow(2, at)))),
                Axis.round(Math.min(0, ys.getMin() - margin), Math.max(0, ys.getMax()) + margin, cost.unit),
                "Bytes of " + group.code() + " in the " + size + ", at most");
        for (int at = 0; at < bands.size(); at++) {
            Line band = bands.get(at);
            String shade = band.isTrue("is_force_inline") ? " faint" : "";
            plot.point(
                    "bar" + shade,
                    x(band),
                    cost.mean(band),
                    band.text("size_from") + " to " + band.text("size_to") + " bytes: "
                            + cost.unit.apply(cost.mean(band)) + ", n = " + count(band.integer("n")));
            Line before = bands.get(Math.max(0, at - 1));
            if (x(before) < x(band) && before.isTrue("is_force_inline") == band.isTrue("is_force_inline")) {
                plot.line("curve" + shade, x(before), cost.mean(before), x(band), cost.mean(band));
            }
        }
        String title = cost.title + " of one inline, by the " + size;
        boolean hasForced = bands.stream().anyMatch(band -> band.isTrue("is_force_inline"));
        return Optional.of(new Figure(
                title,
                group.title(),
                plot.svg(title),
                hasForced ? "The faint points are of force-inline callees." : "",
                facts.command(JOB, by)));
    }

    /** The bands end at powers of two. */
    private static double x(Line band) {
        return Math.log(band.number("size_to")) / Math.log(2);
    }
}
