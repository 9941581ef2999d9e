package dev.jitlake.report;

import static dev.jitlake.jobs.output.Text.count;
import static dev.jitlake.jobs.output.Text.percent;
import static dev.jitlake.report.Facts.sum;
import static java.util.stream.Collectors.joining;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.report.html.Bars;
import dev.jitlake.report.html.Plot;
import dev.jitlake.report.html.Plot.Axis;
import java.util.ArrayList;
import java.util.List;

/** Charts of what the inliner decided: its rate by size, and its reasons to refuse. */
final class DecisionCharts {
    /** The least distance between two labels of limits, as a share of the axis. */
    private static final double LABEL_ROOM = 0.07;

    private static final Axis RATE = new Axis(0, 1, 0.25, Text::percent);

    private DecisionCharts() {}

    static List<Figure> rateByCalleeSize(Facts facts) {
        return rates(facts, "inline-rate-by-size", "callee's size in bytes", 1302, true);
    }

    static List<Figure> rateByRootSize(Facts facts) {
        return rates(facts, "inline-rate-by-root-size", "bytes of the root and all inlined so far", 16384, false);
    }

    /** The last band has no end; it is drawn up to {@code axisEnd}. */
    private static List<Figure> rates(Facts facts, String job, String xTitle, double axisEnd, boolean withLimits) {
        Axis x = new Axis(0, Math.log10(axisEnd), 1, log -> count(Math.round(Math.pow(10, log))));
        List<Figure> figures = new ArrayList<>();
        for (Group group : facts.groups()) {
            List<Line> bands = facts.bands(group, job);
            if (sum(bands, "n") >= Findings.MIN_SAMPLE) {
                Plot plot = new Plot(x, RATE, xTitle);
                bands.forEach(band -> draw(band, plot, x));
                String limits = withLimits ? mark(group.in(facts.limits()), plot, x) : "";
                String caption = limits + Findings.unknownSizes(bands.get(0));
                figures.add(new Figure(
                        group.title(),
                        "n = " + count(sum(bands, "n"), "direct call"),
                        plot.svg("Share of calls inlined against the " + xTitle),
                        caption.strip(),
                        facts.command(job)));
            }
        }
        return figures;
    }

    /** A band reaches from the size before its first to its last, so that a limit falls on the edge of its band. */
    private static void draw(Line band, Plot plot, Axis x) {
        String range = band.text("size_from") + (band.has("size_to") ? " to " + band.text("size_to") : " or more");
        plot.bar(
                band.integer("n") < Findings.MIN_SAMPLE ? "bar faint" : "bar",
                Math.log10(Math.max(1, band.number("size_from") - 1)),
                band.has("size_to") ? Math.log10(band.number("size_to")) : x.high(),
                band.number("inline_rate"),
                range + " bytes: " + percent(band.number("inline_rate")) + " of " + count(band.integer("n")));
    }

    /** Marks the limits, which come in rising order, and names them in a sentence. */
    private static String mark(List<Line> limits, Plot plot, Axis x) {
        double labelled = Double.NEGATIVE_INFINITY;
        for (long bytes :
                limits.stream().map(limit -> limit.integer("bytes")).distinct().toList()) {
            double at = Math.log10((double) bytes);
            if (at >= x.low() && at <= x.high()) {
                boolean hasRoom = x.share(at) - labelled >= LABEL_ROOM;
                plot.marker(at, hasRoom ? Long.toString(bytes) : "");
                labelled = hasRoom ? x.share(at) : labelled;
            }
        }
        return limits.isEmpty()
                ? ""
                : limits.stream()
                        .map(limit -> limit.text("flag") + "=" + limit.text("bytes") + " ("
                                + count(limit.integer("runs"), "run") + ")")
                        .collect(joining(", ", "", ". "));
    }

    static List<Figure> refusals(Facts facts) {
        List<Figure> figures = new ArrayList<>();
        for (Group group : facts.groups()) {
            List<Refusal> reasons = Refusal.of(facts.refusals(group));
            long n = Refusal.total(reasons);
            if (n >= Findings.MIN_SAMPLE) {
                List<Refusal> shown = reasons.subList(0, Math.min(reasons.size(), Figure.BARS));
                Bars bars = Bars.ofShares();
                for (Refusal reason : shown) {
                    bars.addFlagged(
                            reason.reason().isEmpty() ? "(no reason given)" : reason.reason(),
                            reason.flag(),
                            percent(reason.share()),
                            count(reason.n()),
                            reason.share());
                }
                long rest = n - Refusal.total(shown);
                String more = rest == 0
                        ? ""
                        : count(rest) + " more for " + count(reasons.size() - shown.size(), "other reason") + ".";
                figures.add(new Figure(
                        group.title(),
                        "n = " + count(n, "refusal"),
                        bars.html(),
                        more,
                        facts.command("inline-reasons")));
            }
        }
        return figures;
    }
}
