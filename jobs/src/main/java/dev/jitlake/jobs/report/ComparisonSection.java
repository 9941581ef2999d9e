package dev.jitlake.jobs.report;

import static dev.jitlake.jobs.output.Text.count;

import dev.jitlake.jobs.Result;
import dev.jitlake.jobs.Result.Line;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.report.Report.Finding;
import dev.jitlake.jobs.report.Report.Statement;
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
        if (sides.isEmpty()) {
            return Optional.empty();
        }
        Result diff = facts.job("diff", sides);
        return Optional.of(new Section(
                "comparison",
                "Comparison",
                "Comparison",
                "From the base, " + sides.get("base") + ", to the head, " + sides.get("head")
                        + ". Each method counts with its last compilation in a run and its median over the repeats."
                        + " The sections below are over all selected runs, both sides together.",
                diff.lines().stream().map(ComparisonSection::finding).toList(),
                List.of(),
                List.of(
                        JobTable.of(facts, "diff", sides),
                        JobTable.of(facts, "diff-methods", withTop(sides, 10)),
                        JobTable.of(facts, "diff-sites", withTop(sides, 40))),
                diff.notes()));
    }

    private static Map<String, String> withTop(Map<String, String> sides, int top) {
        Map<String, String> parameters = new HashMap<>(sides);
        parameters.put("top", Integer.toString(top));
        return parameters;
    }

    private static Finding finding(Line row) {
        List<Statement> statements = new ArrayList<>();
        statements.add(new Statement("Changes", changes(row)));
        for (Measure measure : Measure.values()) {
            if (row.has("base_" + measure.column)) {
                statements.add(new Statement(
                        measure.title,
                        measure.title + ": "
                                + measure.change(
                                        row.number("base_" + measure.column), row.number("head_" + measure.column))
                                + ", over " + count(row.integer(measure.countColumn), "method")
                                + (measure == Measure.TIME ? noise(row) : ".")));
            }
        }
        List<String> apart = APART.stream()
                .filter(entry -> row.integer(entry.getKey()) > 0)
                .map(entry -> count(row.integer(entry.getKey()), "method") + entry.getValue())
                .toList();
        if (!apart.isEmpty()) {
            statements.add(new Statement("Apart", "Counted apart: " + String.join(", ", apart) + "."));
        }
        return new Finding(
                "Base to head, " + Group.of(row).title(),
                count(row.integer("base_runs"), "run") + " against " + count(row.integer("head_runs")),
                statements);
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
