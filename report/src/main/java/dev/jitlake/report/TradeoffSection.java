package dev.jitlake.report;

import static dev.jitlake.jobs.output.Text.count;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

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
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;

/** Benchmark speed against code size and JIT time, with the Pareto front. */
final class TradeoffSection {
    private static final String JOB = "tradeoff";
    private static final int CASES_SHOWN = 6;
    private static final int POINTS_SHOWN = 100;
    private static final int POINTS_NAMED = 6;

    private record Cost(String title, String column, DoubleFunction<String> text) {}

    /** The rows of {@code tradeoff} that compete with one another, the fastest first. */
    private record Case(List<Line> points) {
        Line fastest() {
            return points.get(0);
        }

        boolean isTime() {
            return fastest().is("unit", "ns/op");
        }

        String subject() {
            Line line = fastest();
            return Text.visible(line.text("benchmark") + (line.has("params") ? ", " + line.text("params") : "") + ", "
                    + line.text("mode"));
        }

        String scope() {
            return Group.ofAnyConfiguration(fastest()).title() + ", " + Text.visible(Group.timing(fastest()));
        }

        List<Cost> costs() {
            return List.of(
                    fastest().has("code_bytes")
                            ? new Cost("code size", "code_bytes", Text::bytes)
                            : new Cost("JFR's code size", "jfr_code_bytes", Text::bytes),
                    new Cost("JIT time", "jit_time_ns", Text::duration));
        }

        String tick(double score) {
            return isTime()
                    ? Text.duration(score)
                    : BigDecimal.valueOf(score)
                            .round(new MathContext(3))
                            .stripTrailingZeros()
                            .toEngineeringString();
        }

        String describe(Line point) {
            return Text.visible(point.text("configuration")) + ": " + tick(point.number("score"))
                    + (isTime() ? " per operation" : " " + Text.visible(point.text("unit")))
                    + costs().stream()
                            .map(cost -> ", " + cost.title + " " + cost.text.apply(point.number(cost.column)))
                            .collect(joining())
                    + " (" + count(point.integer("traced_forks"), "fork") + ")";
        }
    }

    private TradeoffSection() {}

    static Optional<Section> of(Facts facts) {
        Result tradeoff = facts.job(JOB);
        List<Case> cases = tradeoff.lines().stream()
                .filter(line -> line.has("pareto"))
                .collect(groupingBy(TradeoffSection::frontOf, LinkedHashMap::new, toList()))
                .values()
                .stream()
                .filter(points -> points.size() > 1)
                .map(Case::new)
                .toList();
        if (cases.isEmpty()) {
            return Optional.empty();
        }
        List<Case> shown = cases.subList(0, Math.min(cases.size(), CASES_SHOWN));
        List<Note> notes = new ArrayList<>(tradeoff.notes());
        if (shown.size() < cases.size()) {
            notes.add(Note.of(
                            "more-charts",
                            "The first " + CASES_SHOWN + " of " + cases.size() + " benchmark cases are drawn.")
                    .with("job", JOB)
                    .with("charts", cases.size()));
        }
        return Optional.of(new Section(
                        "tradeoff",
                        "Trade-off",
                        "Benchmark speed against its cost",
                        "Each configuration at its median over the forks. It is on the Pareto front unless another is at least as"
                                + " good in speed, code size and JIT time, and better in one.",
                        shown.stream().map(TradeoffSection::finding).toList(),
                        shown.stream()
                                .flatMap(one -> one.costs().stream().map(cost -> figure(one, cost, facts.command(JOB))))
                                .toList(),
                        List.of(JobTable.acrossConfigurations(facts, JOB)),
                        notes)
                .offering(Optional.of(offer(cases, facts.command(JOB)))));
    }

    private static KeyFinding offer(List<Case> cases, String command) {
        Case one = cases.get(0);
        Finding finding = finding(one);
        Headline headline = new Headline(
                one.fastest().text("configuration") + " is the fastest of " + count(one.points.size(), "configuration"),
                one.subject() + (cases.size() > 1 ? ", the first of " + count(cases.size(), "case") : ""),
                finding.statements().get(0).text(),
                command);
        return new KeyFinding(
                Kind.TRADEOFF, true, headline, figure(one, one.costs().get(0), command));
    }

    private static List<String> frontOf(Line line) {
        return Stream.of("benchmark", "params", "mode", "runtime", "instrumentation")
                .map(column -> String.valueOf(line.get(column)))
                .toList();
    }

    private static Finding finding(Case one) {
        Line best = one.fastest();
        Line next = one.points.get(1);
        boolean overlap = best.number("score_min") <= next.number("score_max")
                && next.number("score_min") <= best.number("score_max");
        String doubt = overlap
                ? " Its forks overlap with those of " + Text.visible(next.text("configuration"))
                        + ", so the order may be noise."
                : "";
        List<String> front = one.points.stream()
                .filter(point -> point.isTrue("pareto"))
                .map(point -> Text.visible(point.text("configuration")))
                .toList();
        String names = front.stream().limit(POINTS_NAMED).collect(joining("; "))
                + (front.size() > POINTS_NAMED ? "; ..." : ".");
        return new Finding(
                one.subject(),
                one.scope(),
                List.of(
                        new Statement("Fastest", "Fastest: " + one.describe(best) + "." + doubt),
                        new Statement(
                                "Pareto front",
                                "Pareto front: " + front.size() + " of " + count(one.points.size(), "configuration")
                                        + ", " + names)));
    }

    private static Figure figure(Case one, Cost cost, String command) {
        List<Line> points = one.points.subList(0, Math.min(one.points.size(), POINTS_SHOWN));
        Plot plot = new Plot(axis(points, cost.column, cost.text), axis(points, "score_max", one::tick), cost.title);
        Line corner = null;
        for (Line point : points) {
            double x = point.number(cost.column);
            double y = point.number("score");
            plot.line("curve faint", x, point.number("score_min"), x, point.number("score_max"));
            plot.point(point.isTrue("pareto") ? "predicted" : "bar faint", x, y, one.describe(point));
            if (points.size() <= POINTS_NAMED) {
                plot.label(x, y, point.text("configuration").replaceAll("(^|, )[^=,]+=", "$1"));
            }
            if (point.isTrue("pareto") && (corner == null || x < corner.number(cost.column))) {
                if (corner != null) {
                    plot.line("limit", corner.number(cost.column), corner.number("score"), x, y);
                }
                corner = point;
            }
        }
        String unit = Text.visible(one.fastest().text("unit"));
        String title = (one.isTime() ? "Time per operation" : "Throughput in " + unit) + " against " + cost.title;
        String caption = (one.isTime() ? "Lower" : "Higher") + " and to the left is better. Open squares are on the"
                + " Pareto front, and the dashes join those that are so by these two measures alone. A stroke spans the"
                + " forks. " + one.scope() + "."
                + (points.size() < one.points.size() ? " The fastest " + POINTS_SHOWN + " are drawn." : "");
        return new Figure(title, one.subject(), plot.svg(title), caption, command);
    }

    private static Axis axis(List<Line> points, String column, DoubleFunction<String> label) {
        double most =
                points.stream().mapToDouble(point -> point.number(column)).max().orElseThrow();
        return Axis.round(0, most > 0 ? most * 1.15 : 1, label);
    }
}
