package dev.jitlake.jobs.views;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.jitlake.jobs.result.Result.Line;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The view {@code run_configurations}. Its rows are worked out here, as the engines share no way to list a map's keys. */
public final class RunConfigurations {
    public static final String NAME = "run_configurations";

    /** The runs of the whole lake. Only rows without {@code jit_settings} need their flags, of which JFR lists hundreds. */
    static final String SETUPS = "SELECT run_id, kind, runtime, runtime_version, instrumentation, labels, jit_settings,"
            + " CASE WHEN jit_settings IS NULL THEN flags END AS flags FROM lake_runs ORDER BY run_id";

    static final String BULK_RUNS =
            "SELECT run_id, coalesce(min(compiler), '?') AS compiler FROM compilations WHERE regime = 'forced' GROUP BY run_id";

    private RunConfigurations() {}

    /** The view's text, given the rows of {@link #BULK_RUNS}. */
    public static String sql(List<RunSetup> runs, List<Line> bulkRuns, JobSettings job, UnaryOperator<String> literal) {
        Map<String, String> forcedBy = new HashMap<>();
        bulkRuns.forEach(run -> forcedBy.put(run.text("run_id"), run.text("compiler")));
        // VALUES needs a row, and this one gives the columns their types.
        StringJoiner rows = new StringJoiner(", ").add("('', '', '', '', '', '', '')");
        for (List<RunSetup> peers : runs.stream()
                .collect(groupingBy(run -> run.peerKey(forcedBy.get(run.id()), job), LinkedHashMap::new, toList()))
                .values()) {
            Differences differences = job.pools() ? Differences.none() : Differences.among(peers);
            Differences besideLimit = Differences.among(
                    peers.stream().map(run -> run.without("JitInlineLimit")).toList());
            boolean spansPrograms =
                    peers.stream().map(RunConfigurations::programOf).distinct().count() > 1;
            for (RunSetup run : peers) {
                List<@Nullable String> cells = Arrays.asList(
                        run.id(),
                        run.configurationId(),
                        differences.describe(run),
                        programOf(run),
                        spansPrograms ? programOf(run) : null,
                        forcedBy.get(run.id()),
                        besideLimit.describe(run));
                rows.add(cells.stream()
                        .map(cell -> cell == null ? "NULL" : literal.apply(cell))
                        .collect(joining(", ", "(", ")")));
            }
        }
        return Views.textOf(NAME).replace("/* rows */", rows.toString());
    }

    /** A run that names no program cannot be known to share one. */
    private static String programOf(RunSetup run) {
        return Objects.requireNonNullElse(run.program(), "run " + run.id());
    }
}
