package dev.jitlake.jobs.benchmark;

import dev.jitlake.jobs.result.Result.Line;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/** The configurations of one case in one compiler and tier, with the Pareto front among them. */
final class Front {
    static final List<String> COLUMNS = List.of(
            "held",
            "benchmark",
            "params",
            "configuration",
            "pareto",
            "score",
            "unit",
            "forks",
            "code_bytes",
            "jit_time_ns",
            "traced_forks",
            "score_min",
            "score_max",
            "allocated_bytes_per_op",
            "compilations",
            "inlines",
            "jfr_code_bytes",
            "common_methods",
            "common_code_bytes",
            "common_jit_time_ns",
            "common_inlines",
            "common_jfr_code_bytes",
            "dominated_by",
            "mode",
            "runtime",
            "compiler",
            "tier",
            "tier_name",
            "regime",
            "instrumentation",
            "time_source",
            "warnings");

    private static final List<String> GROUP = List.of("compiler", "tier", "tier_name", "regime");

    private final Map<String, List<Line>> costs;
    private final List<Line> common;
    private final Line group;
    private final CaseResult reference;

    /**
     * Takes the rows of {@code fork-costs.sql} by run, and one of them for the compiler and tier.
     *
     * @param common the front's rows of {@code common-costs.sql}
     * @param reference gives the case and its unit
     */
    Front(Map<String, List<Line>> costs, List<Line> common, Line group, CaseResult reference) {
        this.costs = costs;
        this.common = common;
        this.group = group;
        this.reference = reference;
    }

    static List<@Nullable Object> groupOf(Line cost) {
        return GROUP.stream().<@Nullable Object>map(cost::get).toList();
    }

    /** One row per configuration, the fastest first. */
    List<Line> lines(@Nullable String held, Map<String, List<Trial>> configurations) {
        List<Cells> points = new ArrayList<>();
        configurations.forEach((name, trials) -> {
            Cells cells = new Cells(COLUMNS);
            cells.set("held", held);
            cells.setCase(reference);
            cells.set("configuration", name);
            setScores(cells, trials.stream().map(Trial::result).toList());
            setCosts(cells, trials);
            setCommonCosts(cells, name);
            points.add(cells);
        });
        points.sort(Comparator.comparingDouble(point -> slowness(point.line())));
        List<Cells> placed = points.stream()
                .filter(point -> point.line().has(codeColumn()) && point.line().has("jit_time_ns"))
                .toList();
        List<double[]> places =
                placed.stream().map(point -> place(point.line())).toList();
        for (int i = 0; i < placed.size(); i++) {
            int better = 0;
            while (better < placed.size() && !dominates(places.get(better), places.get(i))) {
                better++;
            }
            placed.get(i).set("pareto", better == placed.size());
            if (better < placed.size()) {
                placed.get(i).set("dominated_by", placed.get(better).line().text("configuration"));
            }
        }
        return points.stream().map(Cells::line).toList();
    }

    private void setScores(Cells cells, List<CaseResult> results) {
        double[] scores = meansOf(results.stream()
                .flatMap(result -> result.scores(reference).stream())
                .toList());
        double[] bytes = meansOf(results.stream()
                .flatMap(result -> result.allocations().stream())
                .toList());
        cells.set("score", median(scores));
        cells.set("score_min", StatUtils.min(scores));
        cells.set("score_max", StatUtils.max(scores));
        cells.set("forks", results.stream().anyMatch(result -> result.forks().isEmpty()) ? null : (long) scores.length);
        cells.set("allocated_bytes_per_op", bytes.length == 0 ? null : median(bytes));
        cells.set("warnings", CaseResult.warningsOf(results));
    }

    private void setCosts(Cells cells, List<Trial> trials) {
        List<Line> forks = trials.stream()
                .flatMap(trial -> trial.forks().stream())
                .map(fork -> fork.row())
                .toList();
        List<Line> compiled = forks.stream()
                .flatMap(fork -> costs.getOrDefault(fork.text("run_id"), List.of()).stream())
                .filter(cost -> groupOf(cost).equals(groupOf(group)))
                .toList();
        cells.set("traced_forks", (long) forks.size());
        List.of("runtime", "instrumentation")
                .forEach(column -> cells.set(column, forks.get(0).get(column)));
        GROUP.forEach(column -> cells.set(column, group.get(column)));
        cells.set("time_source", group.get("time_source"));
        cells.set("compilations", 0L);
        for (String column : List.of("compilations", "inlines", codeColumn(), "jit_time_ns")) {
            // A fork that compiled nothing here spent nothing; a configuration whose forks all did so has no place.
            double[] totals = new double[forks.size()];
            boolean isKnown = !compiled.isEmpty();
            for (int i = 0; i < compiled.size() && isKnown; i++) {
                Line cost = compiled.get(i);
                isKnown = cost.has(column)
                        && (!column.equals("jit_time_ns")
                                || Objects.equals(cost.get("time_source"), group.get("time_source")));
                totals[i] = isKnown ? cost.number(column) : 0;
            }
            if (isKnown) {
                cells.set(column, Math.round(median(totals)));
            }
        }
    }

    private void setCommonCosts(Cells cells, String configuration) {
        cells.set("common_methods", 0L);
        for (Line cost : common) {
            if (cost.is("point", configuration) && groupOf(cost).equals(groupOf(group))) {
                Stream.of("methods", "inlines", codeColumn(), "jit_time_ns")
                        .filter(cost::has)
                        .forEach(column -> cells.set("common_" + column, Math.round(cost.number(column))));
            }
        }
    }

    private String codeColumn() {
        return group.has("code_bytes") ? "code_bytes" : "jfr_code_bytes";
    }

    private double slowness(Line point) {
        return reference.row().isTrue("higher_is_better") ? -point.number("score") : point.number("score");
    }

    private double[] place(Line point) {
        return new double[] {slowness(point), point.number(codeColumn()), point.number("jit_time_ns")};
    }

    /** No worse in any respect, and better in one. */
    private static boolean dominates(double[] one, double[] other) {
        boolean isBetter = false;
        for (int i = 0; i < one.length; i++) {
            if (one[i] > other[i]) {
                return false;
            }
            isBetter |= one[i] < other[i];
        }
        return isBetter;
    }

    private static double[] meansOf(List<Estimate> forks) {
        return forks.stream().mapToDouble(Estimate::mean).toArray();
    }

    private static double median(double[] values) {
        return StatUtils.percentile(values, 50);
    }
}
