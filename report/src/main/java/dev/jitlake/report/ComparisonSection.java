package dev.jitlake.report;

import static dev.jitlake.jobs.output.Text.count;
import static java.util.stream.Collectors.joining;

import dev.jitlake.jobs.compare.Measure;
import dev.jitlake.jobs.compare.SweepBaseline;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.report.KeyFinding.Kind;
import dev.jitlake.report.Report.Finding;
import dev.jitlake.report.Report.Headline;
import dev.jitlake.report.Report.Statement;
import dev.jitlake.report.html.Bars;
import dev.jitlake.report.html.Headings;
import dev.jitlake.report.html.Html;
import java.util.ArrayList;
import java.util.Comparator;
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
        List<Line> rows = diff.lines().stream()
                .sorted(Comparator.<Line, Boolean>comparing(row -> row.integer("methods_changed") == 0)
                        .thenComparing(Group::of, Group.TOP_TIER_FIRST)
                        .thenComparing(row -> -row.integer("methods_compared")))
                .toList();
        for (Line row : rows) {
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
                                JobTable.of(facts, "diff-methods", whole(sides)),
                                JobTable.of(facts, "diff-sites", whole(sides))),
                        diff.notes())
                .offering(rows.stream().filter(row -> hasTotals).findFirst().map(row -> offer(facts, sides, row)));
    }

    private static KeyFinding offer(Facts facts, Map<String, String> sides, Line row) {
        Finding finding = finding(row, sides, true);
        String title = finding.statements().get(0).text();
        Headline headline = new Headline(
                title.substring(0, title.length() - 1),
                Group.of(row).title() + "; " + finding.scope(),
                finding.statements().stream()
                        .filter(statement -> statement.topic().equals(Measure.CODE.title))
                        .map(Statement::text)
                        .collect(joining()),
                facts.command(Facts.sum(List.of(row), "sites_flipped") > 0 ? "diff-sites" : "diff-methods", sides));
        Optional<Figure> grew = figure(facts, sides, row, "regression", "Grew the most");
        Optional<Figure> shrank = figure(facts, sides, row, "improvement", "Shrank the most");
        boolean hasShrunk = row.has("base_code_bytes") && row.number("head_code_bytes") < row.number("base_code_bytes");
        Figure picture =
                (hasShrunk ? shrank.or(() -> grew) : grew.or(() -> shrank)).orElseGet(() -> methods(facts, sides, row));
        return new KeyFinding(Kind.COMPARISON, Group.of(row).isTopTier(), headline, picture);
    }

    /** For a comparison in which no method's code size moved. */
    private static Figure methods(Facts facts, Map<String, String> sides, Line row) {
        Bars bars = new Bars();
        for (String column : List.of("methods_compared", "methods_changed", "methods_base_only", "methods_head_only")) {
            bars.add(Headings.of(column), count(row.integer(column)), "", row.number(column));
        }
        return new Figure("Methods", Group.of(row).title(), bars.html(), "", facts.command("diff", sides));
    }

    private static Optional<Figure> figure(
            Facts facts, Map<String, String> sides, Line totals, String change, String title) {
        List<Line> top = Group.of(totals).in(facts.job("diff-methods", whole(sides))).stream()
                .filter(row -> row.is("change", change))
                .limit(Figure.BARS)
                .toList();
        if (top.isEmpty()) {
            return Optional.empty();
        }
        Bars bars = new Bars();
        top.forEach(row -> bars.addLinked(
                Html.brief(row.get("method")),
                facts.link(row, "method", sides),
                (row.integer("delta") > 0 ? "+" : "-") + Text.bytes(Math.abs(row.number("delta"))),
                row.has("ratio") ? Measure.percent(row.number("ratio")) : "",
                Math.abs(row.number("delta"))));
        return Optional.of(new Figure(
                title,
                Group.of(totals).title(),
                bars.html(),
                "Code size, " + top.size() + " of " + count(top.get(0).integer("n"), change) + ".",
                facts.command("diff-methods", sides)));
    }

    private static Map<String, String> whole(Map<String, String> sides) {
        Map<String, String> parameters = new HashMap<>(sides);
        parameters.putAll(JobTable.ALL_THAT_FIT);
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
                                + overAll(row, measure)));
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

    private static String overAll(Line row, Measure measure) {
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
