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
import java.util.function.Supplier;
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

    /** What holds of a run whichever others are in view. */
    private record Own(
            String configurationId,
            String program,
            @Nullable String forcedBy) {}

    private final Map<String, Own> byRun = new HashMap<>();

    /**
     * The view's rows.
     *
     * @param bulkRuns reads {@link #BULK_RUNS} over these runs, and is asked only if one of them is new here
     */
    public Values of(List<RunSetup> runs, Supplier<List<Line>> bulkRuns, JobSettings job) {
        if (!runs.stream().map(RunSetup::id).allMatch(byRun::containsKey)) {
            Map<String, String> forcedBy = new HashMap<>();
            bulkRuns.get().forEach(run -> forcedBy.put(run.text("run_id"), run.text("compiler")));
            runs.forEach(run -> byRun.computeIfAbsent(
                    run.id(), id -> new Own(run.configurationId(), programOf(run), forcedBy.get(id))));
        }
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (List<RunSetup> peers : runs.stream()
                .collect(groupingBy(run -> run.peerKey(own(run).forcedBy, job), LinkedHashMap::new, toList()))
                .values()) {
            Differences all = Differences.among(peers);
            Differences shown = job.pools() ? Differences.none() : all;
            Differences besideLimit = all.without("JitInlineLimit");
            boolean spansPrograms =
                    peers.stream().map(run -> own(run).program).distinct().count() > 1;
            for (RunSetup run : peers) {
                Own own = own(run);
                rows.add(Arrays.asList(
                        run.id(),
                        own.configurationId,
                        shown.describe(run),
                        own.program,
                        spansPrograms ? own.program : null,
                        own.forcedBy,
                        besideLimit.describe(run),
                        own.forcedBy != null));
            }
        }
        return new Values(COLUMNS, TYPES, rows);
    }

    private Own own(RunSetup run) {
        return Objects.requireNonNull(byRun.get(run.id()));
    }

    /** A run that names no program cannot be known to share one. */
    private static String programOf(RunSetup run) {
        return Objects.requireNonNullElse(run.program(), "run " + run.id());
    }
}
