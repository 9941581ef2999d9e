package dev.jitlake.jobs.learn;

import dev.jitlake.jobs.result.Result.Line;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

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

    /** A split must set right at least this share of the decisions to be worth a reader's time. */
    private static final double LEAST_GAIN = 0.002;

    /**
     * The decisions that share a fold and all inputs.
     *
     * @param ranks of each input among the values that it takes
     */
    private record Cell(int fold, double[] inputs, int[] ranks, long inlined, long refused) {}

    /** Some leaves, and how many decisions they get right. */
    private record Leaves(List<Rule> rules, long right) {}

    private final List<Cell> cells;

    /** For each input, the values that it takes, ascending. */
    private final double[][] values;

    private Decisions(List<Cell> cells, double[][] values) {
        this.cells = cells;
        this.values = values;
    }

    static Decisions of(List<Line> lines) {
        Set<String> usable = INPUTS.stream()
                .filter(input -> OF_PROFILE.contains(input)
                        || (isMostlyKnown(lines, input, "inlined") && isMostlyKnown(lines, input, "refused")))
                .collect(Collectors.toSet());
        List<Cell> cells = lines.stream()
                .map(line -> new Cell(
                        (int) line.integer("fold"),
                        new double[INPUTS.size()],
                        new int[INPUTS.size()],
                        line.integer("inlined"),
                        line.integer("refused")))
                .toList();
        double[][] values = new double[INPUTS.size()][];
        for (int input = 0; input < values.length; input++) {
            String name = INPUTS.get(input);
            boolean isUsable = usable.contains(name);
            double[] column = lines.stream()
                    .mapToDouble(line -> number(isUsable ? line.get(name) : null))
                    .toArray();
            values[input] = Arrays.stream(column).distinct().sorted().toArray();
            for (int i = 0; i < column.length; i++) {
                cells.get(i).inputs[input] = column[i];
                cells.get(i).ranks[input] = Arrays.binarySearch(values[input], column[i]);
            }
        }
        return new Decisions(cells, values);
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
        return new Decisions(cells.stream().filter(test).toList(), values);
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
        return leaves(depth, LEAST_GAIN * count()).rules;
    }

    /** Grows the tree, and prunes it from the leaves up. */
    private Leaves leaves(int depth, double leastGain) {
        long inlined = count(true);
        long refused = count(false);
        Leaves unsplit = new Leaves(List.of(new Rule(inlined > refused)), Math.max(inlined, refused));
        Split split = new Split(inlined, refused);
        if (depth > 0 && Math.min(inlined, refused) >= leastGain) {
            // Of equal splits, that of the first input by name stands.
            INPUTS.stream().sorted().forEach(input -> search(split, INPUTS.indexOf(input)));
        }
        if (!split.isFound()) {
            return unsplit;
        }
        List<Rule> rules = new ArrayList<>();
        long right = 0;
        for (boolean isAbove : List.of(false, true)) {
            Leaves side = where(cell -> (cell.inputs[split.input()] > split.limit()) == isAbove)
                    .leaves(depth - 1, leastGain);
            side.rules.forEach(rule -> rules.add(rule.below(split.input(), split.limit(), isAbove)));
            right += side.right;
        }
        return right - unsplit.right < leastGain ? unsplit : new Leaves(rules, right);
    }

    private void search(Split split, int input) {
        long[] inlined = new long[values[input].length];
        long[] refused = new long[inlined.length];
        for (Cell cell : cells) {
            inlined[cell.ranks[input]] += cell.inlined;
            refused[cell.ranks[input]] += cell.refused;
        }
        split.search(input, values[input], inlined, refused);
    }
}
