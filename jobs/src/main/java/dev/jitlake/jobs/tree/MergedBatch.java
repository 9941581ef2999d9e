package dev.jitlake.jobs.tree;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.tree.TreeBatch.Compilation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Streams the merged trees of many rows of one comparison. */
public final class MergedBatch {
    /**
     * A method as a comparison's row names it.
     *
     * @param signature empty for any
     * @param group those of compiler, tier, tier name and regime that are known, joined with {@code |}
     * @param program empty for any
     * @param cell the column {@code configuration} of a comparison that has one, and else empty
     */
    public record Wanted(String name, String signature, String runtime, String group, String program, String cell) {}

    /**
     * The merged trees of the wanted method with an index.
     *
     * @param root the head's compilation, or the base's if the head has none; it has a {@code method_id}
     */
    public record Found(int index, Line root, Drawing tree) {}

    private MergedBatch() {}

    /**
     * Passes on the trees of those methods that a side has compiled, in their order.
     *
     * @param sides {@code base} and {@code head} as the job {@code diff} takes them
     * @param taker gives false when it wants no more; it must not query the analysis
     */
    public static void each(
            Analysis analysis, Map<String, String> sides, List<Wanted> methods, Predicate<Found> taker) {
        // A side of a method has a row for each call that moved, or else one.
        List<List<Line>> located = List.copyOf(locate(analysis, sides, methods).stream()
                .collect(groupingBy(row -> List.of(id(row), row.integer("side")), LinkedHashMap::new, toList()))
                .values());
        Map<Integer, List<Line>> rowsOfMethod =
                located.stream().flatMap(List::stream).collect(groupingBy(MergedBatch::id));
        List<Compilation> compilations = located.stream()
                .map(rows ->
                        new Compilation(rows.get(0).text("run_id"), rows.get(0).integer("compile_id")))
                .toList();
        Map<Integer, InlineTree> waiting = new HashMap<>();
        TreeBatch.each(analysis, compilations, true, (index, tree) -> {
            Line row = located.get(index).get(0);
            List<Line> rows = Objects.requireNonNull(rowsOfMethod.get(id(row)));
            InlineTree side = new InlineTree(joined(tree.root(), row), tree.sites());
            boolean isHead = row.integer("side") == 1;
            boolean hasOtherSide = rows.stream().anyMatch(other -> other.integer("side") != row.integer("side"));
            if (hasOtherSide && !isHead) {
                waiting.put(id(row), side);
                return true;
            }
            InlineTree base = isHead ? waiting.remove(id(row)) : side;
            // A base that was too large to fetch must not read as one that was never compiled.
            return (hasOtherSide && base == null)
                    || taker.test(new Found(id(row), side.root(), MergedTree.of(base, isHead ? side : null, rows)));
        });
    }

    private static List<Line> locate(Analysis analysis, Map<String, String> sides, List<Wanted> methods) {
        analysis.defineTexts(
                "wanted_methods",
                List.of("id", "name", "signature", "runtime", "group_key", "program"),
                IntStream.range(0, methods.size())
                        .mapToObj(i -> {
                            Wanted one = methods.get(i);
                            return List.of(
                                    Integer.toString(i), one.name, one.signature, one.runtime, one.group, one.program);
                        })
                        .toList());
        return Result.of(TreeBatch.rows(analysis, "batch-pairs", sides)).lines().stream()
                .filter(row -> methods.get(id(row)).cell.equals(Objects.toString(row.find("configuration"), "")))
                .toList();
    }

    private static int id(Line row) {
        return (int) row.integer("id");
    }

    private static Line joined(Line left, Line right) {
        List<@Nullable Object> values = new ArrayList<>(left.values());
        values.addAll(right.values());
        return new Line(
                Stream.concat(left.columns().stream(), right.columns().stream()).toList(), values);
    }
}
