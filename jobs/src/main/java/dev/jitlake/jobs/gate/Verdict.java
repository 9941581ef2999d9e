package dev.jitlake.jobs.gate;

import dev.jitlake.jobs.compare.SideGaps;
import dev.jitlake.jobs.compare.Sides;
import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.result.Result.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * What a gate found.
 *
 * @param failures a sentence for each thing that speaks against its claim
 */
public record Verdict(long methodsCompared, List<String> failures) {
    /** With what fails every gate: a partial side, and a cell without a method on both sides. */
    static Verdict of(Sides sides, List<Line> rows, ToLongFunction<Line> compared, List<String> own) {
        List<String> failures = new ArrayList<>(Note.texts(SideGaps.of(sides)));
        failures.addAll(own);
        for (Sides.Cell cell : sides.cells()) {
            if (rows.stream().filter(row -> isOf(cell, row)).mapToLong(compared).sum() == 0) {
                String name = sides.describe(cell.values());
                failures.add("Nothing was compared" + (name.isEmpty() ? "." : " for " + name + "."));
            }
        }
        if (sides.cells().isEmpty()) {
            failures.add("Nothing was compared.");
        }
        return new Verdict(rows.stream().mapToLong(compared).sum(), List.copyOf(failures));
    }

    private static boolean isOf(Sides.Cell cell, Line row) {
        return Objects.equals(
                cell.values(), row.values().subList(0, cell.values().size()));
    }

    /** This verdict and more failures. */
    public Verdict and(List<String> more) {
        return new Verdict(
                methodsCompared,
                Stream.concat(failures.stream(), more.stream()).distinct().toList());
    }

    public boolean holds() {
        return failures.isEmpty();
    }
}
