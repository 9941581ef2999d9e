package dev.jitlake.report;

import static dev.jitlake.jobs.output.Text.count;

import dev.jitlake.jobs.compare.Measure;
import dev.jitlake.jobs.compare.SweepBaseline;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.report.Report.Finding;
import dev.jitlake.report.Report.Statement;
import dev.jitlake.report.html.Bars;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What changed from a base to a head: the totals, then the methods and the sites. */
final class ComparisonSection {
    private static final List<Map.Entry<String, String>> APART = List.of(
            Map.entry("methods_base_only", " on the base only"),
            Map.entry("methods_head_only", " on the head only"),
            Map.entry("base_inexact", " of the base without an exact identity"),
            Map.entry("head_inexact", " of the head without an exact identity"),
            Map.entry("methods_unchecked", " without comparable sizes or decisions"),
            Map.entry("methods_unsteady", " that differ in a minority of the runs"));

    private ComparisonSection() {}

    static Optional<Section> of(Facts facts, Map<String, String> sides) {
        return sides.isEmpty() ? Optional.empty() : Optional.of(section(facts, sides, true));
    }

    /** A lone sweep over two values is a comparison. Its totals are left to the sweep's section. */
    static Optional<Section> ofPair(Facts facts) {
        SweepBaseline baseline = facts.baseline();
        List<String> series = facts.job("sweep").lines().stream()
                .map(line -> line.text("held"))
                .distinct()
                .toList();
        if (baseline.exclusions().size() != 1 || !baseline.isLabelled() || series.size() != 1) {
            return Optional.empty();
        }
        String held = series.get(0).startsWith("target=") && !series.get(0).contains(",") ? "," + series.get(0) : "";
        String other = baseline.exclusions().get(0).replaceFirst("!=", "=");
        return Optional.of(section(facts, Map.of("base", baseline.kept().get(0) + held, "head", other + held), false));
    }

    private static Section section(Facts facts, Map<String, String> sides, boolean hasTotals) {
        Result diff = facts.job("diff", sides);
        List<Finding> findings = new ArrayList<>();
        List<Figure> figures = new ArrayList<>();
        for (Line row : diff.lines()) {
            findings.add(finding(row, sides, hasTotals));
            figure(facts, sides, row, "regression", "Grew the most").ifPresent(figures::add);
            figure(facts, sides, row, "improvement", "Shrank the most").ifPresent(figures::add);
        }
        return new Section(
                "comparison",
                "Comparison",
                "Comparison",
                "From the base, " + sides.get("base") + ", to the head, " + sides.get("head")
                        + ". Each method counts with its last compilation in a run and its median over the repeats."
                        + " A method's name opens its two trees, merged.",
                findings,
                figures,
                List.of(
                        JobTable.of(facts, "diff", sides),
                        JobTable.of(facts, "diff-methods", withTop(sides, 10)),
                        JobTable.of(facts, "diff-sites", withTop(sides, 40))),
                diff.notes());
    }

    private static Optional<Figure> figure(
            Facts facts, Map<String, String> sides, Line totals, String change, String title) {
        List<Line> top = Group.of(totals).in(facts.job("diff-methods", withTop(sides, 10))).stream()
                .filter(row -> row.is("change", change))
                .limit(Figure.BARS)
                .toList();
        if (top.isEmpty()) {
            return Optional.empty();
        }
        Bars bars = new Bars();
        top.forEach(row -> bars.addLinked(
                Mention.brief(row.get("method")),
                facts.link(row, "method", sides),
                (row.integer("delta") > 0 ? "+" : "-") + Text.bytes(Math.abs(row.number("delta"))),
                row.has("ratio") ? Measure.percent(row.number("ratio")) : "",
                Math.abs(row.number("delta"))));
        return Optional.of(new Figure(
                title,
                Group.of(totals).title(),
                bars.html(),
                "Code size, " + top.size() + " of " + count(top.get(0).integer("n"), change) + ".",
                facts.command("diff-methods", withTop(sides, 10))));
    }

    private static Map<String, String> withTop(Map<String, String> sides, int top) {
        Map<String, String> parameters = new HashMap<>(sides);
        parameters.put("top", Integer.toString(top));
        return parameters;
    }

    private static Finding finding(Line row, Map<String, String> sides, boolean hasTotals) {
        List<Statement> statements = new ArrayList<>();
        statements.add(new Statement("Changes", changes(row)));
        for (Measure measure : Measure.values()) {
            if (row.has("base_" + measure.column)
                    && (hasTotals || (measure == Measure.TIME && row.has("time_verdict")))) {
                statements.add(new Statement(
                        measure.title,
                        measure.title + ": "
                                + measure.change(
                                        row.number("base_" + measure.column), row.number("head_" + measure.column))
                                + ", over " + count(row.integer(measure.countColumn), "method")
                                + (measure == Measure.TIME ? noise(row) : ".")
                                + whole(row, measure)));
            }
        }
        List<String> apart = APART.stream()
                .filter(entry -> row.integer(entry.getKey()) > 0)
                .map(entry -> count(row.integer(entry.getKey()), "method") + entry.getValue())
                .toList();
        if (!apart.isEmpty()) {
            statements.add(new Statement("Apart", "Apart: " + String.join(", ", apart) + "."));
        }
        return new Finding(
                "Comparison, " + Group.of(row).title(),
                Text.visible(count(row.integer("base_runs"), "run") + " with " + sides.get("base") + " against "
                        + count(row.integer("head_runs")) + " with " + sides.get("head")),
                statements);
    }

    private static String whole(Line row, Measure measure) {
        String base = "base_" + measure.allColumn;
        String head = "head_" + measure.allColumn;
        return row.has(base) && row.has(head) ? measure.overAll(row.number(base), row.number(head)) : "";
    }

    private static String changes(Line row) {
        if (row.integer("methods_compared") == 0) {
            return "No method is on both sides, so nothing was compared.";
        }
        return count(row.integer("methods_changed")) + " of " + count(row.integer("methods_compared"), "method")
                + " changed"
                + (row.has("sites_flipped")
                        ? ", and " + count(row.integer("sites_flipped"), "site") + " flipped."
                        : "; the traces' decisions cannot be compared.");
    }

    private static String noise(Line row) {
        String clock = " with " + Text.visible(Group.timing(row)) + ". ";
        return row.has("time_verdict")
                ? clock + "Over " + row.text("base_repeats") + " and " + row.text("head_repeats") + " repeats it is "
                        + row.text("time_verdict") + " (95% interval " + Measure.percent(row.number("time_ratio_low"))
                        + " to " + Measure.percent(row.number("time_ratio_high")) + ")."
                : clock + "Without repeats on both sides, that may be noise.";
    }
}
