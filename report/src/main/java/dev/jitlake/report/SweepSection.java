package dev.jitlake.report;

import static dev.jitlake.jobs.output.Text.count;

import dev.jitlake.jobs.compare.Measure;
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
import dev.jitlake.schemas.JitlakeException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Inlines, code size and JIT time against each flag that the runs sweep. */
final class SweepSection {
    private static final String JOB = "sweep";
    private static final String CHECK = "what-if-check";
    private static final int CURVES_SHOWN = 6;

    /** The rows of {@code sweep} for one series and group, by rising value. */
    record Curve(List<Line> points) {
        Line first() {
            return points.get(0);
        }

        String flag() {
            return Text.visible(first().text("flag"));
        }

        boolean isNumeric() {
            return points.stream().allMatch(point -> point.text("value").matches("-?[0-9]+(\\.[0-9]+)?"));
        }

        /** Where a point stands on the axis: at its value, or in its turn if the values are words. */
        double x(int index) {
            return isNumeric() ? Double.parseDouble(points.get(index).text("value")) : index;
        }

        String setting(int index) {
            return flag() + "=" + Text.visible(points.get(index).text("value"));
        }

        String subject() {
            String held = Text.visible(first().text("held"));
            return Group.of(first()).title() + (held.isEmpty() ? "" : ", " + held);
        }
    }

    private SweepSection() {}

    static Optional<Section> of(Facts facts) {
        Result sweep = facts.job(JOB);
        List<Curve> curves = curves(sweep);
        if (curves.isEmpty()) {
            return Optional.empty();
        }
        List<Note> notes = new ArrayList<>(sweep.notes());
        List<Line> checks = checks(facts, notes);
        List<Finding> findings = new ArrayList<>();
        List<Figure> figures = new ArrayList<>();
        for (Curve curve : curves.subList(0, Math.min(curves.size(), CURVES_SHOWN))) {
            List<Measure> measures = List.of(Measure.values()).stream()
                    .filter(measure -> curve.first().has(measure.column))
                    .toList();
            findings.add(finding(curve, measures));
            measures.forEach(
                    measure -> figures.add(figure(facts, curve, measure, PredictedCurve.of(curve, measure, checks))));
        }
        if (curves.size() > CURVES_SHOWN) {
            notes.add(Note.of(
                            "more-charts",
                            "The first " + CURVES_SHOWN + " of " + curves.size()
                                    + " sweeps are drawn; --where chooses others.")
                    .with("job", JOB)
                    .with("charts", curves.size()));
        }
        return Optional.of(new Section(
                        "sweep",
                        "Sweep",
                        "Against a swept flag",
                        "Totals over the methods that were compiled at every value, each method at its median over the repeats,"
                                + " and beside them, unless the runs are frozen passes, the totals over all methods.",
                        findings,
                        figures,
                        checks.isEmpty()
                                ? List.of(JobTable.of(facts, JOB))
                                : List.of(JobTable.of(facts, JOB), JobTable.of(facts, CHECK)),
                        notes)
                .offering(offer(facts, curves.get(0), findings.get(0), checks)));
    }

    /** The picture is of the code size, or of what else the curve has. */
    private static Optional<KeyFinding> offer(Facts facts, Curve curve, Finding finding, List<Line> checks) {
        Line first = curve.first();
        return Stream.of(Measure.CODE, Measure.JFR_CODE, Measure.INLINES, Measure.TIME)
                .filter(measure -> first.has(measure.column))
                .findFirst()
                .map(measure -> new KeyFinding(
                        Kind.SWEEP,
                        Group.of(first).isTopTier(),
                        new Headline(
                                finding.subject(),
                                finding.scope(),
                                statement(curve, measure).text(),
                                facts.command(JOB)),
                        figure(facts, curve, measure, PredictedCurve.of(curve, measure, checks))));
    }

    /** A lake that is too large to replay still gets its measured curves. */
    private static List<Line> checks(Facts facts, List<Note> notes) {
        try {
            Result checks = facts.job(CHECK);
            if (!checks.lines().isEmpty()) {
                checks.notes().stream().filter(note -> !notes.contains(note)).forEach(notes::add);
            }
            return checks.lines();
        } catch (JitlakeException e) {
            notes.add(Note.of("no-predictions", "No predictions are drawn: " + e.getMessage()));
            return List.of();
        }
    }

    /** The curves over enough methods: the top tier first, and then the largest. */
    private static List<Curve> curves(Result sweep) {
        Map<List<Object>, List<Line>> series = new LinkedHashMap<>();
        for (Line line : sweep.lines()) {
            series.computeIfAbsent(
                            List.of(line.text("flag"), line.text("held"), Group.of(line)), key -> new ArrayList<>())
                    .add(line);
        }
        return series.values().stream()
                .map(Curve::new)
                .filter(curve -> curve.first().integer("n") >= Findings.MIN_SAMPLE)
                .sorted(Comparator.<Curve, Group>comparing(curve -> Group.of(curve.first()), Group.TOP_TIER_FIRST)
                        .thenComparingLong(curve -> -curve.first().integer("n")))
                .toList();
    }

    private static Finding finding(Curve curve, List<Measure> measures) {
        return new Finding(
                "Sweep from " + curve.setting(0) + " to "
                        + curve.setting(curve.points().size() - 1),
                curve.subject(),
                measures.stream().map(measure -> statement(curve, measure)).toList());
    }

    private static Statement statement(Curve curve, Measure measure) {
        Line last = curve.points().get(curve.points().size() - 1);
        return new Statement(
                measure.title,
                measure.title + ": "
                        + measure.change(curve.first().number(measure.column), last.number(measure.column)) + ", "
                        + basis(curve, measure) + "."
                        + (hasWhole(curve, measure)
                                ? measure.overAll(
                                        curve.first().number(measure.allColumn), last.number(measure.allColumn))
                                : ""));
    }

    private static boolean hasWhole(Curve curve, Measure measure) {
        return curve.points().stream().allMatch(point -> point.has(measure.allColumn));
    }

    private static String basis(Curve curve, Measure measure) {
        return "over " + count(curve.first().integer(measure.countColumn), "method")
                + (measure == Measure.TIME ? " with " + Text.visible(Group.timing(curve.first())) : "");
    }

    private static Figure figure(Facts facts, Curve curve, Measure measure, Optional<PredictedCurve> predicted) {
        List<Line> points = curve.points();
        double[] ys = points.stream()
                .mapToDouble(point -> point.number(measure.column))
                .toArray();
        double most =
                IntStream.range(0, ys.length).mapToDouble(i -> ys[i]).max().orElseThrow();
        most = Math.max(most, predicted.map(PredictedCurve::highest).orElse(0.0));
        double[] wholes = hasWhole(curve, measure)
                ? points.stream()
                        .mapToDouble(point -> point.number(measure.allColumn))
                        .toArray()
                : ys;
        boolean drawsWhole = !Arrays.equals(wholes, ys);
        most = Math.max(most, Arrays.stream(wholes).max().orElseThrow());
        Plot plot = new Plot(across(curve), Axis.round(0, Math.max(most, 4) * 1.08, measure.unit()), curve.flag());
        predicted.ifPresent(prediction -> prediction.draw(plot));
        for (int i = 0; drawsWhole && i < wholes.length; i++) {
            plot.point(
                    "bar faint",
                    curve.x(i),
                    wholes[i],
                    curve.setting(i) + ", all methods: " + measure.unit().apply(wholes[i]));
            if (i > 0) {
                plot.line("curve faint", curve.x(i - 1), wholes[i - 1], curve.x(i), wholes[i]);
            }
        }
        for (int i = 0; i < ys.length; i++) {
            plot.point(
                    "bar",
                    curve.x(i),
                    ys[i],
                    curve.setting(i) + ": " + measure.unit().apply(ys[i]));
            if (i > 0) {
                plot.line("curve", curve.x(i - 1), ys[i - 1], curve.x(i), ys[i]);
            }
        }
        String title = measure.title + " against " + curve.flag();
        return new Figure(
                title,
                curve.subject(),
                plot.svg(title),
                "Measured " + basis(curve, measure) + (drawsWhole ? "; the faint line is over all methods." : ".")
                        + predicted
                                .map(prediction -> " " + prediction.caption())
                                .orElse(""),
                facts.command(JOB) + (predicted.isPresent() ? "\n" + facts.command(CHECK) : ""));
    }

    private static Axis across(Curve curve) {
        double low = curve.x(0);
        double high = curve.x(curve.points().size() - 1);
        double margin = high > low ? (high - low) / 12 : 1;
        return curve.isNumeric()
                ? Axis.round(low - margin, high + margin, SweepSection::plain)
                : new Axis(
                        -0.5,
                        high + 0.5,
                        1,
                        at -> Text.visible(curve.points().get((int) at).text("value")));
    }

    private static String plain(double value) {
        return BigDecimal.valueOf(value)
                .round(new MathContext(9))
                .stripTrailingZeros()
                .toPlainString();
    }
}
