package dev.jitlake.jobs.tree;

import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.sql.SqlJobs;
import dev.jitlake.schemas.JitlakeException;
import java.util.List;
import java.util.Map;

/**
 * A method's trees on a base and a head, merged per compiler and tier, highest tier first.
 *
 * @param rows the same trees as a flat table
 * @param matching how many pairs match; more than the trees if the limit cut them off
 * @param notes what a reader must know about the sides
 */
public record MergedTrees(List<Drawing> trees, Result rows, long matching, List<Note> notes) {
    /**
     * Finds the compilations that a comparison takes for a method.
     *
     * @param method as for {@link Trees#of}
     * @param filters {@code base} and {@code head} as the job {@code diff} takes them, and any of {@code compiler},
     *     {@code tier} and {@code regime}
     */
    public static MergedTrees of(Analysis analysis, String method, Map<String, String> filters, int limit) {
        Result found = analysis.run(SqlJobs.resource(Trees.class, "merged"), Trees.parameters(method, filters, limit));
        if (found.lines().isEmpty()) {
            throw new JitlakeException("neither side has a compilation of " + method
                    + " that counts in a comparison (ok, no OSR, and forced if the run is a bulk run)"
                    + Trees.suggestions(analysis, method));
        }
        List<MergedTree> trees =
                Trees.byTree(found.lines()).stream().map(MergedTree::of).toList();
        List<Line> rows = trees.stream().flatMap(tree -> tree.rows().stream()).toList();
        return new MergedTrees(
                List.copyOf(trees),
                new Result(MergedTree.COLUMNS, rows, List.of())
                        .withoutEmpty("program", "base_configuration", "head_configuration"),
                found.lines().get(0).integer("trees"),
                found.notes());
    }
}
