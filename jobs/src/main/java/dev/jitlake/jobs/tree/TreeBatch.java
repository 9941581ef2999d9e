package dev.jitlake.jobs.tree;

import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.result.Rows;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.sql.SqlJobs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Streams many trees from a few queries, with the sites of only one in memory. A tree is whole or absent. */
public final class TreeBatch {
    /** A tree with more calls is skipped. */
    public static final int MOST_SITES = 10_000;

    private static final int TREES_PER_QUERY = 20_000;

    /** A compilation of a run. */
    public record Compilation(String runId, long compileId) {}

    private TreeBatch() {}

    /**
     * Passes on the trees of some compilations, in their order. Their roots have a {@code method_id}.
     *
     * @param taker gives false when it wants no more; it must not query the analysis
     */
    public static void each(Analysis analysis, List<Compilation> wanted, Predicate<InlineTree> taker) {
        each(analysis, wanted, false, (index, tree) -> taker.test(tree));
    }

    /** @param isMerged names the reasons as a comparison does */
    static void each(
            Analysis analysis, List<Compilation> wanted, boolean isMerged, BiPredicate<Integer, InlineTree> taker) {
        boolean wantsMore = true;
        for (int from = 0; wantsMore && from < wanted.size(); from += TREES_PER_QUERY) {
            analysis.defineTexts(
                    "wanted_compilations",
                    List.of("id", "run_id", "compile_id"),
                    IntStream.range(from, Math.min(wanted.size(), from + TREES_PER_QUERY))
                            .mapToObj(i -> List.of(
                                    Integer.toString(i), wanted.get(i).runId, Long.toString(wanted.get(i).compileId)))
                            .toList());
            wantsMore = stream(analysis, isMerged, taker);
        }
    }

    /** Both queries are in the order of {@code id}. */
    private static boolean stream(Analysis analysis, boolean isMerged, BiPredicate<Integer, InlineTree> taker) {
        List<Line> roots = Result.of(rows(analysis, "batch-roots", Map.of())).lines();
        try (Rows rows = rows(analysis, "batch-sites", Map.of("form", isMerged ? "merged" : "own"))) {
            Line next = next(rows);
            for (Line root : roots) {
                long id = root.integer("id");
                List<Line> sites = new ArrayList<>();
                for (; next != null && next.integer("id") == id; next = next(rows)) {
                    if (sites.size() <= MOST_SITES) {
                        sites.add(next);
                    }
                }
                if (sites.size() <= MOST_SITES && !taker.test((int) id, InlineTree.of(root, sites))) {
                    return false;
                }
            }
        }
        return true;
    }

    private static @Nullable Line next(Rows rows) {
        List<@Nullable Object> values = rows.next();
        return values == null ? null : new Line(rows.columns(), values);
    }

    static Rows rows(Analysis analysis, String query, Map<String, String> parameters) {
        return analysis.stream(SqlJobs.resource(TreeBatch.class, query), parameters)
                .rows();
    }
}
