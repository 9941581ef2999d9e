package dev.jitlake.report;

import static dev.jitlake.jobs.output.Text.count;
import static dev.jitlake.jobs.output.Text.decimals;
import static dev.jitlake.jobs.output.Text.percent;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.report.html.Bars;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The rules that describe each inliner, and how well each model predicts what one inline adds. */
final class ModelsSection {
    private static final String POLICY = "policy-tree";
    static final String SIZE = "inline-model";

    /** The jobs' own samples are far larger, and would take most of a report's time. */
    static final Map<String, String> INLINES = Map.of("sample", "2000");

    private static final Map<String, String> DECISIONS = Map.of("sample", "4000");

    private static final String[] SIZE_KEY = {
        "runtime", "configuration", "compiler", "tier", "tier_name", "regime", "series", "policy", "run_id"
    };
    private static final int FIGURES_SHOWN = 9;

    private static final Map<String, String> MODELS = Map.of(
            "built-in", "RyuJIT's own estimate",
            "il-size", "The callee's size alone",
            "ridge", "Ridge regression",
            "random-forest", "Random forest");

    private ModelsSection() {}

    static Optional<Section> of(Facts facts) {
        List<Figure> trees = facts.groups().stream()
                .flatMap(group -> divide(group.in(facts.job(POLICY, DECISIONS)), "accuracy", "setting").stream())
                .map(leaves -> tree(leaves, facts.command(POLICY, DECISIONS)))
                .toList();
        List<Figure> sizes = divide(sizeModels(facts.whole()), "r2", SIZE_KEY).stream()
                .map(models -> sizes(models, facts.whole().command(SIZE, INLINES)))
                .toList();
        List<JobTable> tables = new ArrayList<>();
        List<String> intro = new ArrayList<>();
        if (!trees.isEmpty()) {
            tables.add(JobTable.of(facts, POLICY, DECISIONS));
            intro.add(
                    "A few rules, learned from each inliner's decisions; a bar is the share that was inlined where its"
                            + " rule holds. Accuracy is on classes that the rules were not learned from.");
        }
        if (!sizes.isEmpty()) {
            intro.add(
                    "The models of one inline's size are scored on held-out targets, benchmarks or roots: an R² of 1 is exact,"
                            + " and 0 is no better than the mean. A model of a sample tends to score lower; without --param sample"
                            + " the job takes many more.");
        }
        List<Note> notes = new ArrayList<>();
        List<Figure> figures = new ArrayList<>(Figure.first(FIGURES_SHOWN, sizes, SIZE, notes));
        figures.addAll(Figure.first(FIGURES_SHOWN, trees, POLICY, notes));
        return figures.isEmpty()
                ? Optional.empty()
                : Optional.of(new Section(
                        "models",
                        "Models",
                        "Models of the inliner",
                        String.join(" ", intro),
                        List.of(),
                        figures,
                        tables,
                        notes));
    }

    private static List<Line> sizeModels(Facts facts) {
        return facts.has("steps") || facts.has("trials")
                ? facts.job(SIZE, INLINES).lines()
                : List.of();
    }

    /** What the job says of a row, such as that it is of a sample. */
    private static String remark(Line row) {
        return row.has("note") ? " " + Text.visible(row.text("note")) : "";
    }

    /** The rows that have a score, by some columns. */
    private static Collection<List<Line>> divide(List<Line> lines, String score, String... key) {
        return lines.stream()
                .filter(line -> line.has(score))
                .collect(Collectors.groupingBy(
                        line -> Stream.of(key)
                                .map(column -> String.valueOf(line.find(column)))
                                .toList(),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values();
    }

    private static Figure tree(List<Line> leaves, String command) {
        Line first = leaves.get(0);
        Bars bars = Bars.ofShares();
        leaves.forEach(leaf -> bars.add(
                leaf.text("rule").replace("<=", "≤") + ": " + leaf.text("decision"),
                percent(leaf.number("inline_rate")),
                "of " + count(leaf.integer("n")),
                leaf.number("inline_rate")));
        return new Figure(
                "Policy: " + Group.of(first).title(),
                "n = " + count(first.integer("n_total"), "decision")
                        + (first.has("setting") ? ", " + Text.visible(first.text("setting")) : ""),
                bars.html(),
                "Right for " + percent(first.number("accuracy"))
                        + " of held-out decisions; always giving the commoner one, for "
                        + percent(first.number("baseline_accuracy")) + "." + remark(first),
                command);
    }

    private static Figure sizes(List<Line> models, String command) {
        Line first = models.get(0);
        Line last = models.get(models.size() - 1);
        Bars bars = Bars.ofShares();
        models.forEach(model -> bars.add(
                MODELS.getOrDefault(model.text("model"), model.text("model")),
                decimals(model.number("r2"), 3),
                "sign " + percent(model.number("sign_accuracy")),
                model.number("r2")));
        String source = first.has("regime")
                ? Group.of(first).title()
                : first.has("run_id") ? "run " + first.text("run_id") : Objects.toString(first.get("series"), "");
        return new Figure(
                "Bytes that one inline adds: R²",
                "n = " + count(first.integer("n"), "inline") + ", " + Text.visible(source),
                bars.html(),
                (unseen(first, last) + remark(last)).strip(),
                command);
    }

    private static String unseen(Line first, Line last) {
        return last.has("r2_unseen") && first.has("r2_unseen") && last.is("model", "random-forest")
                ? "On the " + count(last.integer("n_unseen"), "inline")
                        + (last.has("regime") ? " whose callees" : " whose inputs")
                        + " were not in training, the forest has R² "
                        + decimals(last.number("r2_unseen"), 3)
                        + (first.is("model", "built-in")
                                ? " and RyuJIT's estimate " + decimals(first.number("r2_unseen"), 3)
                                : "")
                        + "."
                : "";
    }
}
