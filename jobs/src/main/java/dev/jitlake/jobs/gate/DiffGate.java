package dev.jitlake.jobs.gate;

import dev.jitlake.jobs.compare.ComparedRun;
import dev.jitlake.jobs.compare.SideGaps;
import dev.jitlake.jobs.compare.Sides;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.session.Job;
import dev.jitlake.jobs.sql.SqlJobs;
import dev.jitlake.jobs.views.Parameter;
import dev.jitlake.schemas.UsageException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Holds a claim of "zero diffs" against the job {@code diff}. It holds only if both sides are whole, compiled the same
 * methods, and gave each the same size and decisions. JIT time never counts.
 *
 * @param failures a sentence for each thing that speaks against the claim
 */
public record DiffGate(long methodsCompared, List<String> failures) {
    private static final String JOB = "diff";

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

    /** Refuses any job but {@code diff}, before it has run. */
    public static void require(Job job) {
        if (!job.name().equals(JOB)) {
            throw new UsageException("--fail-on-diff applies to the job " + JOB + ", not to " + job.name());
        }
    }

    /** Judges the comparison that some parameters of {@code diff} describe. */
    public static DiffGate of(Analysis analysis, Map<String, String> parameters) {
        Job job = SqlJobs.builtIn(JOB).orElseThrow();
        Sides sides = Sides.of(ComparedRun.allOf(analysis), Parameter.valuesOf(JOB, job.parameters(), parameters));
        List<Line> rows = analysis.run(job, parameters).lines();
        List<String> failures = new ArrayList<>(Note.texts(SideGaps.of(sides)));
        for (Line row : rows) {
            String group = Stream.of("runtime", "compiler", "tier", "regime")
                    .filter(row::has)
                    .map(column -> (column.equals("tier") ? "tier " : "") + row.text(column))
                    .collect(Collectors.joining(" "));
            for (Map.Entry<String, String> count : COUNTS) {
                if (row.integer(count.getKey()) > 0) {
                    failures.add((sides.describe(row.values()) + " " + group).strip() + ": "
                            + Text.count(row.integer(count.getKey()), "method") + " " + count.getValue() + ".");
                }
            }
        }
        for (Sides.Cell cell : sides.cells()) {
            if (compared(rows.stream().filter(row -> isOf(cell, row))) == 0) {
                String name = sides.describe(cell.values());
                failures.add("Nothing was compared" + (name.isEmpty() ? "." : " for " + name + "."));
            }
        }
        if (sides.cells().isEmpty()) {
            failures.add("Nothing was compared.");
        }
        return new DiffGate(compared(rows.stream()), List.copyOf(failures));
    }

    private static boolean isOf(Sides.Cell cell, Line row) {
        return Objects.equals(
                cell.values(), row.values().subList(0, cell.values().size()));
    }

    private static long compared(Stream<Line> rows) {
        return rows.mapToLong(row -> row.integer("methods_compared")).sum();
    }

    public boolean holds() {
        return failures.isEmpty();
    }
}
