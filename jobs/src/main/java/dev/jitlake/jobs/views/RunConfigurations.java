package dev.jitlake.jobs.views;

import static dev.jitlake.schemas.ColumnType.BOOLEAN;
import static dev.jitlake.schemas.ColumnType.STRING;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.jitlake.jobs.engine.Values;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.schemas.ColumnType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The view {@code run_configurations}. Its rows are worked out here, as the engines share no way to list a map's keys. */
public final class RunConfigurations {
    public static final String NAME = "run_configurations";

    /** The runs of the whole lake. Only rows without {@code jit_settings} need their flags, of which JFR lists hundreds. */
    static final String SETUPS = "SELECT run_id, kind, runtime, runtime_version, instrumentation, labels, jit_settings,"
            + " CASE WHEN jit_settings IS NULL THEN flags END AS flags FROM lake_runs ORDER BY run_id";

    static final String BULK_RUNS =
            "SELECT run_id, coalesce(min(compiler), '?') AS compiler FROM unfiltered_compilations WHERE regime = 'forced' GROUP BY run_id";

    private static final List<String> COLUMNS = List.of(
            "run_id",
            "configuration_id",
            "configuration",
            "program_id",
            "program",
            "forced_compiler",
            "series_configuration",
            "is_bulk");

    private static final List<ColumnType> TYPES =
            List.of(STRING, STRING, STRING, STRING, STRING, STRING, STRING, BOOLEAN);

    private RunConfigurations() {}

    /** The view's rows, given the rows of {@link #BULK_RUNS}. */
    public static Values of(List<RunSetup> runs, List<Line> bulkRuns, JobSettings job) {
        Map<String, String> forcedBy = new HashMap<>();
        bulkRuns.forEach(run -> forcedBy.put(run.text("run_id"), run.text("compiler")));
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (List<RunSetup> peers : runs.stream()
                .collect(groupingBy(run -> run.peerKey(forcedBy.get(run.id()), job), LinkedHashMap::new, toList()))
                .values()) {
            Differences differences = job.pools() ? Differences.none() : Differences.among(peers);
            Differences besideLimit = Differences.among(
                    peers.stream().map(run -> run.without("JitInlineLimit")).toList());
            boolean spansPrograms =
                    peers.stream().map(RunConfigurations::programOf).distinct().count() > 1;
            for (RunSetup run : peers) {
                rows.add(Arrays.asList(
                        run.id(),
                        run.configurationId(),
                        differences.describe(run),
                        programOf(run),
                        spansPrograms ? programOf(run) : null,
                        forcedBy.get(run.id()),
                        besideLimit.describe(run),
                        forcedBy.containsKey(run.id())));
            }
        }
        return new Values(COLUMNS, TYPES, rows);
    }

    /** A run that names no program cannot be known to share one. */
    private static String programOf(RunSetup run) {
        return Objects.requireNonNullElse(run.program(), "run " + run.id());
    }
}
