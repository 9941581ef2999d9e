package dev.jitlake.jobs.gate;

import dev.jitlake.jobs.diff.Diff;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Holds a claim of "zero diffs" against the job {@code diff}. It holds only if both sides are whole, compiled the same
 * methods, and gave each the same size and decisions. JIT time never counts.
 */
public final class DiffGate {
    /** The columns of {@code diff} that must be 0. */
    private static final List<Map.Entry<String, String>> COUNTS = List.of(
            Map.entry("methods_changed", "changed in size or in a decision"),
            Map.entry("methods_unsteady", "had a result in some runs that the other side never had"),
            Map.entry("inexact_unlike", "without an exact identity had a result that the other side never had"),
            Map.entry("methods_base_only", "compiled on the base only"),
            Map.entry("methods_head_only", "compiled on the head only"),
            Map.entry(
                    "methods_unchecked",
                    "could not be checked: a trace lacks sizes or decisions, or is of another kind"));

    private DiffGate() {}

    /** Judges the comparison that some parameters of {@code diff} describe. */
    public static Verdict of(Analysis analysis, Map<String, String> parameters) {
        Diff diff = Diff.of(analysis, parameters);
        List<Line> rows = diff.totals().lines();
        List<String> failures = new ArrayList<>();
        for (Line row : rows) {
            for (Map.Entry<String, String> count : COUNTS) {
                if (row.integer(count.getKey()) > 0) {
                    failures.add(diff.sides().describe(row) + ": " + Text.count(row.integer(count.getKey()), "method")
                            + " " + count.getValue() + ".");
                }
            }
        }
        return Verdict.of(diff.sides(), rows, row -> row.integer("methods_compared"), failures);
    }
}
