package dev.jitlake.jobs.cost;

import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.result.Rows;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.sql.SqlJobs;
import dev.jitlake.jobs.views.JobSettings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The tallies of some series. They are summed here and not in SQL, where a lake of many configurations has more sums
 * than compilations.
 */
final class Tallies {
    private static final String TIME = "jit_time_ns";

    /** The columns that all measures of a compilation share. */
    private static final List<String> GROUP = Series.KEY.subList(0, Series.KEY.indexOf("instrumentation"));

    private record Pair(Tally withTree, Tally others) {}

    private final Map<Line, Pair> byKey = new LinkedHashMap<>();

    /** Hands on the series of each group in turn, and returns the notes. */
    static List<Note> perGroup(Analysis analysis, JobSettings settings, Consumer<Series> action) {
        List<Line> groups = Result.of(
                        query("groups", analysis, settings, "class", "").rows())
                .lines();
        long[] count = {0};
        read(groups, query("costs", analysis, settings, "class", ""), group -> group.select(GROUP), (key, tallies) -> {
            List<Series> series = tallies.series();
            count[0] += series.size();
            series.forEach(action);
        });
        return query("groups", analysis, settings, "class", "").notes(count[0]);
    }

    /** Of one compiler, by the run's id. Classes are not told apart. */
    static Map<String, Tallies> perRun(Analysis analysis, JobSettings settings, String compiler) {
        List<Line> groups = Result.of(
                        query("groups", analysis, settings, "run", compiler).rows())
                .lines();
        Map<String, Tallies> byRun = new HashMap<>();
        read(
                groups,
                query("costs", analysis, settings, "run", compiler),
                group -> group.text("run_id"),
                (run, tallies) -> byRun.merge(run, tallies, Tallies::add));
        return byRun;
    }

    /** @param compiler empty for all */
    private static Result query(String name, Analysis analysis, JobSettings settings, String per, String compiler) {
        Map<String, String> parameters = new HashMap<>(settings.asParameters());
        parameters.put("per", per);
        parameters.put("compiler", compiler);
        return analysis.stream(SqlJobs.resource(Tallies.class, name), parameters);
    }

    /** Hands on the tallies of each stretch of groups that share a key. */
    private static <K> void read(
            List<Line> groups, Result costs, Function<Line, K> keyOf, BiConsumer<K, Tallies> action) {
        try (Rows rows = costs.rows()) {
            Line row = next(rows);
            Tallies tallies = new Tallies();
            for (int i = 0; i < groups.size(); i++) {
                Line group = groups.get(i);
                Map<String, Pair> byMeasure = new HashMap<>();
                for (; row != null && row.integer("id") == i + 1; row = next(rows)) {
                    tallies.add(group, row, byMeasure);
                }
                K key = keyOf.apply(group);
                if (i + 1 == groups.size() || !key.equals(keyOf.apply(groups.get(i + 1)))) {
                    action.accept(key, tallies);
                    tallies = new Tallies();
                }
            }
        }
    }

    private static @Nullable Line next(Rows rows) {
        List<@Nullable Object> row = rows.next();
        return row == null ? null : new Line(rows.columns(), row);
    }

    private void add(Line group, Line row, Map<String, Pair> byMeasure) {
        Costed compilation = new Costed(row);
        boolean isEstimated = group.is("compiler", "ryujit");
        for (String measure : List.of(TIME, row.has("code_bytes") ? "code_bytes" : "jfr_code_bytes")) {
            double cost = Costed.orZero(row, measure);
            if (cost > 0 || (cost == 0 && measure.equals(TIME) && row.has(TIME) && group.is("time_source", "log"))) {
                Pair pair = byMeasure.computeIfAbsent(measure, key -> pair(keyOf(group, measure)));
                (compilation.hasTree ? pair.withTree : pair.others)
                        .add(compilation, cost, isEstimated ? compilation.estimate(measure) : Double.NaN);
            }
        }
    }

    /** Only times depend on how they were recorded. */
    private static Line keyOf(Line group, String measure) {
        List<@Nullable Object> key = new ArrayList<>(group.select(GROUP).values());
        key.add(measure.equals(TIME) ? group.get("instrumentation") : null);
        key.add(measure.equals(TIME) ? group.get("time_source") : null);
        key.add(measure);
        return new Line(Series.KEY, key);
    }

    private Pair pair(Line key) {
        return byKey.computeIfAbsent(key, unused -> new Pair(new Tally(), new Tally()));
    }

    Tallies add(Tallies other) {
        other.byKey.forEach((key, pair) -> {
            pair(key).withTree.add(pair.withTree);
            pair(key).others.add(pair.others);
        });
        return this;
    }

    /** Times come first, and the log's code sizes last. */
    List<Series> series() {
        return byKey.entrySet().stream()
                .map(entry -> new Series(entry.getKey(), entry.getValue().withTree, entry.getValue().others))
                .sorted(Comparator.comparing((Series series) -> series.key().text("measure"))
                        .reversed())
                .toList();
    }
}
