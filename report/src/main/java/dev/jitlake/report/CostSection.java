package dev.jitlake.report;

import static dev.jitlake.jobs.output.Text.count;
import static dev.jitlake.jobs.output.Text.decimals;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.jitlake.jobs.compare.Measure;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.report.html.Bars;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How well each cost model predicts unseen classes, and what it charges for a byte and a decision. */
final class CostSection {
    private static final String JOB = "cost-model";
    private static final int FIGURES_SHOWN = 12;

    private static final List<Map.Entry<String, String>> MODELS = List.of(
            Map.entry("built-in", "The compiler's own estimate"),
            Map.entry("root", "Root size"),
            Map.entry("sizes", "Root and inlined size"),
            Map.entry("full", "Sizes and counts of decisions"));

    private static final Map<String, String> UNITS = Map.of(
            "intercept", "compilation",
            "bytecode_bytes", "byte of the root",
            "inlined_bytes", "inlined byte",
            "inline_count", "inline",
            "refusal_count", "refusal",
            "intrinsic_count", "intrinsic");

    private CostSection() {}

    static Optional<Section> of(Facts facts) {
        List<Figure> figures = new ArrayList<>();
        for (Group group : facts.groups()) {
            Map<List<String>, List<Line>> series = group.in(facts.job(JOB)).stream()
                    .collect(groupingBy(
                            line -> List.of(line.text("measure"), Group.timing(line)), LinkedHashMap::new, toList()));
            boolean hasCode = series.containsKey(List.of(Measure.CODE.column, ""));
            series.values().stream()
                    .filter(lines -> !(hasCode && lines.get(0).is("measure", Measure.JFR_CODE.column)))
                    .forEach(lines -> figure(group, lines, facts.command(JOB)).ifPresent(figures::add));
        }
        if (figures.isEmpty()) {
            return Optional.empty();
        }
        List<Note> notes = new ArrayList<>();
        List<Figure> shown = Figure.first(FIGURES_SHOWN, figures, JOB, notes);
        return Optional.of(new Section(
                "cost",
                "Cost model",
                "What a compilation costs",
                "R² of the logarithm, on classes that a model was not fitted to: 1 is exact, and 0 is no better than the"
                        + " mean. The prices under each chart are those of the additive model.",
                List.of(),
                shown,
                List.of(JobTable.of(facts, JOB)),
                notes));
    }

    private static Optional<Figure> figure(Group group, List<Line> lines, String command) {
        Bars bars = Bars.ofShares();
        for (Map.Entry<String, String> model : MODELS) {
            lines.stream()
                    .filter(line -> line.is("model", model.getKey()) && line.has("r2"))
                    .findFirst()
                    .ifPresent(
                            line -> bars.add(model.getValue(), decimals(line.number("r2"), 2), "", line.number("r2")));
        }
        Line first = lines.get(0);
        Measure measure = first.is("measure", Measure.TIME.column)
                ? Measure.TIME
                : first.is("measure", Measure.CODE.column) ? Measure.CODE : Measure.JFR_CODE;
        String timing = measure == Measure.TIME ? ", " + Text.visible(Group.timing(first)) : "";
        return bars.isEmpty()
                ? Optional.empty()
                : Optional.of(new Figure(
                        measure.title + ": " + group.title(),
                        "n = " + count(first.integer("n"), "compilation") + timing,
                        bars.html(),
                        prices(lines, measure),
                        command));
    }

    private static String prices(List<Line> lines, Measure measure) {
        String prices = lines.stream()
                .filter(line ->
                        line.is("model", "additive") && line.has("term") && UNITS.containsKey(line.text("term")))
                .map(line -> (measure == Measure.TIME
                                ? Text.duration(line.number("coefficient"))
                                : decimals(line.number("coefficient"), 1) + " B")
                        + " per " + UNITS.get(line.text("term")))
                .collect(joining(", "));
        return prices.isEmpty() ? "" : prices + ".";
    }
}
