package dev.jitlake.jobs.gate;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.jitlake.jobs.compare.Measure;
import dev.jitlake.jobs.compare.Sides;
import dev.jitlake.jobs.diff.Diff;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.sql.SqlJobs;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Holds limits on growth against each program of a comparison. The methods of both sides are judged tier by tier. All
 * methods are judged as one total, because the tier at which a method stops is often chance.
 */
final class GrowthGate {
    private final Sides sides;
    private final List<String> failures = new ArrayList<>();

    private GrowthGate(Sides sides) {
        this.sides = sides;
    }

    static Verdict of(Analysis analysis, Map<String, String> parameters, List<Limit> limits) {
        GrowthGate gate = new GrowthGate(Diff.of(analysis, parameters).sides());
        Result totals = analysis.run(SqlJobs.resource(GrowthGate.class, "totals"), parameters);
        named(totals.lines(), gate::programOf).forEach((program, rows) -> gate.judge(program, rows, limits));
        return Verdict.of(gate.sides, totals.lines(), GrowthGate::compared, gate.failures);
    }

    /** Each compiler that was forced had a capture of its own. */
    private String programOf(Line row) {
        List<String> columns = row.is("regime", "natural")
                ? List.of("program", "runtime", "regime")
                : List.of("program", "runtime", "compiler", "regime");
        return (sides.describe(row.values()) + " " + Sides.groupOf(row.select(columns))).strip();
    }

    private void judge(String program, List<Line> rows, List<Limit> limits) {
        if (rows.stream().mapToLong(GrowthGate::compared).sum() == 0) {
            boolean isOnBoth = !on(0, rows).isEmpty() && !on(1, rows).isEmpty();
            failures.add(program + ": "
                    + (isOnBoth
                            ? "no method is on both sides"
                            : "it is on the " + sides.names().get(sideOf(rows.get(0))) + " only")
                    + ", so it cannot be compared.");
            return;
        }
        boolean isFrozen = rows.get(0).is("regime", "frozen");
        for (Limit limit : limits) {
            if (isFrozen && limit.isOfAllOnly()) {
                failures.add(program + ": " + limit + " cannot be judged, as passes have no total over all methods.");
            }
            boolean isKnown = isFrozen || judge(program, rows, limit, limit.measure().allColumn, "all methods");
            if (isKnown && !limit.isOfAllOnly()) {
                named(rows.stream().filter(row -> row.integer("n") > 0).toList(), sides::describe)
                        .forEach((group, both) -> judge(
                                group,
                                both,
                                limit,
                                limit.measure().column,
                                Text.count(both.get(0).integer("n"), "method") + " of both sides"));
            }
        }
    }

    /** Returns whether the rows have the column. */
    private boolean judge(String subject, List<Line> rows, Limit limit, String column, String over) {
        Measure measure = limit.measure();
        if (!rows.stream().allMatch(row -> row.has(column))) {
            boolean hasJfr =
                    measure == Measure.CODE && rows.stream().allMatch(row -> row.has(Measure.JFR_CODE.allColumn));
            failures.add(subject + ": " + measure.column
                    + " cannot be compared: a trace lacks it, or the sides were recorded differently."
                    + (hasJfr ? " Both have " + Measure.JFR_CODE.column + "." : ""));
            return false;
        }
        double base =
                on(0, rows).stream().mapToDouble(row -> row.number(column)).sum();
        double head =
                on(1, rows).stream().mapToDouble(row -> row.number(column)).sum();
        if (limit.isExceeded(base, head)) {
            failures.add(subject + ": " + measure.column + " grew from " + measure.change(base, head) + " over " + over
                    + "; the limit is " + limit.percent().toPlainString() + "%.");
        }
        return true;
    }

    private static Map<String, List<Line>> named(List<Line> rows, Function<Line, String> name) {
        return rows.stream().collect(groupingBy(name, LinkedHashMap::new, toList()));
    }

    private static List<Line> on(int side, List<Line> rows) {
        return rows.stream().filter(row -> sideOf(row) == side).toList();
    }

    private static int sideOf(Line row) {
        return (int) row.integer("side");
    }

    private static long compared(Line row) {
        return sideOf(row) == 0 ? row.integer("n") : 0;
    }
}
