package dev.jitlake.jobs.learn;

import dev.jitlake.jobs.result.Result.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tribuo.MutableDataset;
import org.tribuo.classification.Label;
import org.tribuo.classification.LabelFactory;
import org.tribuo.classification.dtree.CARTClassificationTrainer;
import org.tribuo.classification.dtree.impurity.GiniIndex;
import org.tribuo.common.tree.Node;
import org.tribuo.common.tree.SplitNode;
import org.tribuo.common.tree.TreeModel;
import org.tribuo.impl.ArrayExample;
import org.tribuo.provenance.SimpleDataSourceProvenance;

/** Decisions of one inliner, and the tree that can be grown from them. */
final class Decisions {
    static final List<String> INPUTS = List.of(
            "callee_bytes",
            "depth",
            "calls_per_100",
            "call_count",
            "tree_bytes_before",
            "root_bytes",
            "is_recursive",
            "is_constructor",
            "is_force_inline");

    /** Where these are unknown the inliner had no profile either, so that is something it acted on. */
    private static final Set<String> OF_PROFILE = Set.of("calls_per_100", "call_count");

    private static final double MOST_UNKNOWN = 0.01;

    private static final Label INLINED = new Label("inlined");
    private static final Label REFUSED = new Label("refused");

    /** A split must set right at least this share of the decisions to be worth a reader's time. */
    private static final double LEAST_GAIN = 0.002;

    /** The decisions that share a fold and all inputs. */
    private record Cell(int fold, double[] inputs, long inlined, long refused) {}

    private final List<Cell> cells;

    private Decisions(List<Cell> cells) {
        this.cells = cells;
    }

    static Decisions of(List<Line> lines) {
        Set<String> usable = INPUTS.stream()
                .filter(input -> OF_PROFILE.contains(input)
                        || (isMostlyKnown(lines, input, "inlined") && isMostlyKnown(lines, input, "refused")))
                .collect(Collectors.toSet());
        return new Decisions(lines.stream()
                .map(line -> new Cell(
                        (int) line.integer("fold"),
                        INPUTS.stream()
                                .mapToDouble(input -> number(usable.contains(input) ? line.get(input) : null))
                                .toArray(),
                        line.integer("inlined"),
                        line.integer("refused")))
                .toList());
    }

    /** A gap in an input can give the decision away: a .NET trace knows the depth of every inline, but not of every refusal. */
    private static boolean isMostlyKnown(List<Line> lines, String input, String outcome) {
        long all = 0;
        long unknown = 0;
        for (Line line : lines) {
            all += line.integer(outcome);
            unknown += line.has(input) ? 0 : line.integer(outcome);
        }
        return unknown <= MOST_UNKNOWN * all;
    }

    private static double number(@Nullable Object value) {
        if (value instanceof Boolean truth) {
            return truth ? 1 : 0;
        }
        return value instanceof Number number ? number.doubleValue() : (double) Rule.UNKNOWN;
    }

    private Decisions where(Predicate<Cell> test) {
        return new Decisions(cells.stream().filter(test).toList());
    }

    Decisions inFold(int fold) {
        return where(cell -> cell.fold == fold);
    }

    Decisions outsideFold(int fold) {
        return where(cell -> cell.fold != fold);
    }

    Decisions under(Rule rule) {
        return where(cell -> rule.holdsFor(cell.inputs));
    }

    List<double[]> sites() {
        return cells.stream().map(Cell::inputs).toList();
    }

    long count(boolean inlined) {
        return cells.stream()
                .mapToLong(cell -> inlined ? cell.inlined : cell.refused)
                .sum();
    }

    long count() {
        return count(true) + count(false);
    }

    /** The rule that needs no input. */
    Rule majority() {
        return new Rule(count(true) > count(false));
    }

    /** How many of these decisions some rules get right. */
    long rightUnder(List<Rule> rules) {
        return rules.stream().mapToLong(rule -> under(rule).count(rule.inlines)).sum();
    }

    /** The leaves of a CART tree, from left to right. */
    List<Rule> rules(int depth) {
        LabelFactory factory = new LabelFactory();
        MutableDataset<Label> examples =
                new MutableDataset<>(new SimpleDataSourceProvenance("decisions", factory), factory);
        String[] names = INPUTS.toArray(String[]::new);
        for (Cell cell : cells) {
            add(examples, new ArrayExample<>(INLINED, names, cell.inputs), cell.inlined);
            add(examples, new ArrayExample<>(REFUSED, names, cell.inputs), cell.refused);
        }
        TreeModel<Label> tree = new CARTClassificationTrainer(depth, 1, 0, 1, new GiniIndex(), 0).train(examples);
        return leaves(tree, tree.getRoot(), LEAST_GAIN * count());
    }

    private static void add(MutableDataset<Label> examples, ArrayExample<Label> example, long count) {
        if (count > 0) {
            example.setWeight((float) count);
            examples.add(example);
        }
    }

    /** Prunes from the leaves up. */
    private List<Rule> leaves(TreeModel<Label> tree, Node<Label> node, double leastGain) {
        List<Rule> unsplit = List.of(majority());
        if (!(node instanceof SplitNode<Label> split)) {
            return unsplit;
        }
        int input =
                INPUTS.indexOf(tree.getFeatureIDMap().get(split.getFeatureID()).getName());
        // Every input is a whole number, so the limit below the midpoint divides them alike.
        boolean partsOnlyUnknown = cells.stream()
                .noneMatch(cell -> cell.inputs[input] != Rule.UNKNOWN && cell.inputs[input] <= split.splitValue());
        long limit = partsOnlyUnknown ? Rule.UNKNOWN : (long) Math.floor(split.splitValue());
        List<Rule> rules = new ArrayList<>();
        for (boolean isAbove : List.of(false, true)) {
            where(cell -> (cell.inputs[input] > limit) == isAbove)
                    .leaves(tree, isAbove ? split.getGreaterThan() : split.getLessThanOrEqual(), leastGain)
                    .forEach(rule -> rules.add(rule.below(input, limit, isAbove)));
        }
        return rightUnder(rules) - rightUnder(unsplit) < leastGain ? unsplit : rules;
    }
}
