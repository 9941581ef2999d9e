package dev.jitlake.jobs.benchmark;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.sql.SqlJobs;
import dev.jitlake.jobs.views.Parameter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One case of one result set.
 *
 * @param row of {@code benchmarks}
 * @param forks of {@code fork-scores.sql}; none if the file had only a summary
 */
record CaseResult(CaseKey key, Line row, List<Line> forks) {
    static final Parameter MATCH =
            new Parameter("match", "text", "", "Only the benchmarks whose name contains this text.");

    private static final Map<String, Double> NANOSECONDS = Map.of(
            "ops/ns", 1d, "ops/us", 1e3, "ops/ms", 1e6, "ops/s", 1e9, "ops/min", 60e9, "ops/hr", 3600e9, "ops/day",
            86_400e9);

    /** What no two measurements agree in, to digits that all exports with iterations keep. */
    record Figures(CaseKey key, long n, BigDecimal mean, BigDecimal stddev) {}

    /** The cases that a job's value of {@link #MATCH} lets through. */
    static List<CaseResult> allOf(Analysis analysis, Map<String, Object> values) {
        String match = String.valueOf(values.get(MATCH.name()));
        List<Line> rows = analysis.sql("SELECT * FROM benchmarks ORDER BY run_id, case_id")
                .lines();
        if (rows.isEmpty()) {
            return List.of();
        }
        Map<String, List<Line>> forks =
                analysis.run(SqlJobs.resource(CaseResult.class, "fork-scores"), Map.of()).lines().stream()
                        .collect(groupingBy(CaseResult::idOf));
        return rows.stream()
                .filter(row -> row.text("benchmark").contains(match))
                .map(row -> new CaseResult(CaseKey.of(row), row, forks.getOrDefault(idOf(row), List.of())))
                .toList();
    }

    private static String idOf(Line line) {
        return line.text("run_id") + "/" + line.text("case_id");
    }

    /** The distinct warnings of some results; null for none. */
    static @Nullable String warningsOf(Collection<CaseResult> results) {
        String all = results.stream()
                .filter(result -> result.row.has("warnings"))
                .map(result -> result.row.text("warnings"))
                .distinct()
                .collect(joining("; "));
        return all.isEmpty() ? null : all;
    }

    String id() {
        return idOf(row);
    }

    String runId() {
        return row.text("run_id");
    }

    boolean isMeasured() {
        return row.has("mean");
    }

    /** Null if the figures are too few, or too coarse, to tell this result from another. */
    @Nullable
    Figures figures() {
        if (!row.isTrue("is_recomputed")
                || !row.has("n")
                || !row.has("stddev")
                || !(row.number("stddev") > 0)
                || Double.isInfinite(row.number("stddev"))) {
            return null;
        }
        return new Figures(key.ofMethod(), row.integer("n"), rounded("mean", 8), rounded("stddev", 4));
    }

    private BigDecimal rounded(String column, int digits) {
        return new BigDecimal(row.number(column), new MathContext(digits)).stripTrailingZeros();
    }

    /** What turns this case's figures into the unit of another of the same key. Only throughputs can differ. */
    double factorTo(CaseResult other) {
        return NANOSECONDS.getOrDefault(String.valueOf(other.row.get("unit")), 1d)
                / NANOSECONDS.getOrDefault(String.valueOf(row.get("unit")), 1d);
    }

    /** One estimate for each fork in the unit of {@code reference}, or one for the summary. */
    List<Estimate> scores(CaseResult reference) {
        List<Line> lines = forks.isEmpty() ? List.of(row) : forks;
        return lines.stream()
                .map(line -> Estimate.of(line, "").times(factorTo(reference)))
                .toList();
    }

    /** The same of allocated bytes; none if they were not measured. */
    List<Estimate> allocations() {
        if (!forks.isEmpty() && forks.stream().allMatch(fork -> fork.has("bytes_mean"))) {
            return forks.stream().map(fork -> Estimate.of(fork, "bytes_")).toList();
        }
        return row.has("allocated_bytes_per_op")
                ? List.of(Estimate.bare(row.number("allocated_bytes_per_op")))
                : List.of();
    }
}
