package dev.jitlake.jobs.trend;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.jitlake.jobs.compare.ComparedRun;
import dev.jitlake.jobs.compare.Sides;
import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.sql.SqlJobs;
import dev.jitlake.jobs.views.JobSettings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/** The rows of the JIT's work: for each series and group, a point for each night. */
final class JitTrend {
    /** The columns of a group that may vary within a series. */
    static final List<String> GROUP = List.of("compiler", "tier", "tier_name", "regime");

    private static final List<Metric> METRICS = List.of(Metric.CODE, Metric.JFR_CODE, Metric.INLINES, Metric.TIME);

    /** The least steps. Forced and frozen compilations repeat exactly, and natural ones race with the program. */
    private static final double LEAST_EXACT = 0.01;

    private static final double LEAST_NATURAL = 0.02;
    private static final double LEAST_TIME = 0.15;

    /** About what one pause of a compiler thread adds. */
    private static final double TIME_SLACK_NS = 20e6;

    /** So many natural compilations come or go by chance, as when a program ends a moment earlier. */
    private static final int CHANCE_COMPILATIONS = 2;

    /** A night with the runs that count for it, and their rows of {@code totals.sql}. */
    private record Measured(Night<ComparedRun> night, List<ComparedRun> runs, List<Line> rows) {}

    /** A point that was judged, which a later one is held against. */
    private record Judged(Measured measured, Point point) {}

    private final List<Point> points = new ArrayList<>();
    private final List<Movers.Step> steps = new ArrayList<>();
    private final List<Note> notes = new ArrayList<>();

    JitTrend(Analysis analysis, List<Series<ComparedRun>> all, JobSettings settings) {
        List<List<Measured>> nights = all.stream()
                .map(series -> series.nights().stream()
                        .map(night -> new Measured(night, counted(night), new ArrayList<>()))
                        .toList())
                .toList();
        List<Measured> sets = nights.stream().flatMap(List::stream).toList();
        if (!sets.isEmpty()) {
            Result totals = analysis.overRunSets(
                    idsOf(sets.stream().map(Measured::runs)),
                    () -> analysis.run(SqlJobs.resource(JitTrend.class, "totals"), settings.asParameters()));
            totals.lines()
                    .forEach(row -> sets.get((int) row.integer("run_set")).rows.add(row));
            // A row is of one program, build and configuration.
            totals.notes().stream()
                    .filter(note -> !Set.of("programs", "versions", "pooled").contains(note.code()))
                    .forEach(notes::add);
        }
        for (int i = 0; i < all.size(); i++) {
            Series<ComparedRun> series = all.get(i);
            List<Measured> own = nights.get(i);
            own.stream()
                    .flatMap(night -> night.rows.stream())
                    .sorted(Comparator.comparing(row -> row.integer("grp")))
                    .map(row -> row.select(GROUP))
                    .distinct()
                    .forEach(group -> follow(series, own, group));
        }
    }

    /** The ids of each set's runs. */
    static List<Set<String>> idsOf(Stream<List<ComparedRun>> sets) {
        return sets.map(runs -> runs.stream().map(ComparedRun::id).collect(toSet()))
                .toList();
    }

    /** A whole repeat of a program can stand for its night; a whole shard cannot. */
    private static List<ComparedRun> counted(Night<ComparedRun> night) {
        List<ComparedRun> whole = night.repeats().stream()
                .filter(run -> !run.isPartial() && run.forcedBy() == null)
                .toList();
        return whole.isEmpty() ? night.repeats() : whole;
    }

    private void follow(Series<ComparedRun> series, List<Measured> nights, Line group) {
        boolean isNatural = !group.is("regime", "forced") && !group.is("regime", "frozen");
        // Times compare only under one recording and clock, so each of those has a history of its own.
        Map<List<Object>, Steps> histories = new HashMap<>();
        Map<List<Object>, Judged> lasts = new HashMap<>();
        Judged last = null;
        for (Measured measured : nights) {
            Point point = point(series, measured, group);
            if (point == null) {
                continue;
            }
            points.add(point);
            point.set("changed", last == null ? null : measured.night.changesSince(last.measured.night));
            if (point.get("gap") != null) {
                continue;
            }
            last = new Judged(measured, point);
            for (Metric metric : METRICS) {
                if (point.get(metric.column) != null) {
                    List<Object> key = metric == Metric.TIME
                            ? List.of(metric, Arrays.asList(point.get("instrumentation"), point.get("time_source")))
                            : List.of(metric);
                    double least = metric == Metric.TIME ? LEAST_TIME : isNatural ? LEAST_NATURAL : LEAST_EXACT;
                    judge(
                            metric,
                            histories.computeIfAbsent(key, unused -> new Steps(least)),
                            lasts.put(key, last),
                            last,
                            group,
                            isNatural);
                }
            }
        }
    }

    private void judge(
            Metric metric, Steps history, @Nullable Judged before, Judged now, Line group, boolean isNatural) {
        double slack = metric == Metric.TIME ? TIME_SLACK_NS : 0;
        if (before != null && isNatural && number(before.point, "n") != number(now.point, "n")) {
            Point larger = number(before.point, "n") > number(now.point, "n") ? before.point : now.point;
            slack += CHANCE_COMPILATIONS * number(larger, metric.column) / number(larger, "n");
        }
        boolean hadStep = !now.point.steps().isEmpty();
        now.point.judge(metric, history, before == null ? null : before.point, slack);
        if (before != null && !hadStep && !now.point.steps().isEmpty()) {
            steps.add(new Movers.Step(now.point, group, metric, before.measured.runs, now.measured.runs));
        }
    }

    private static double number(Point point, String column) {
        return ((Number) Objects.requireNonNull(point.get(column))).doubleValue();
    }

    /** Null if no run of the night has the group's regime. */
    private static @Nullable Point point(Series<ComparedRun> series, Measured measured, Line group) {
        Collection<List<Line>> repeats = measured.rows.stream()
                .filter(row -> Objects.equals(row.get("regime"), group.get("regime")))
                .collect(groupingBy(row -> row.text("repeat_id")))
                .values();
        if (repeats.isEmpty()) {
            return null;
        }
        ComparedRun run = measured.runs.get(0);
        Point point = new Point(
                series,
                measured.night,
                run,
                (Objects.toString(run.setting("runtime"), "") + " " + Sides.groupOf(group)).strip());
        GROUP.forEach(column -> point.set(column, group.get(column)));
        Stream.concat(METRICS.stream().map(metric -> metric.column), Stream.of("n", "n_timed"))
                .filter(column -> !column.equals(Metric.JFR_CODE.column) || point.get(Metric.CODE.column) == null)
                .forEachOrdered(column -> point.set(column, median(repeats, group, column)));
        point.set("runs", (long) measured.runs.size());
        point.set("instrumentation", run.setting("instrumentation"));
        point.set("time_source", measured.rows.get(0).get("time_source"));
        point.set(
                "gap",
                measured.runs.stream()
                        .flatMap(one -> one.gaps().stream())
                        .map(gap -> gap.text("gap"))
                        .distinct()
                        .sorted()
                        .collect(joining(", ")));
        return point;
    }

    /** A process that compiled nothing in a group spent nothing there, if its trace has the figure at all. */
    private static @Nullable Long median(Collection<List<Line>> repeats, Line group, String column) {
        List<Double> figures = new ArrayList<>();
        for (List<Line> rows : repeats) {
            Optional<Line> own =
                    rows.stream().filter(row -> row.select(GROUP).equals(group)).findFirst();
            if (own.map(row -> row.has(column)).orElseGet(() -> rows.stream().anyMatch(row -> row.has(column)))) {
                figures.add(own.map(row -> row.number(column)).orElse(0d));
            }
        }
        return figures.isEmpty()
                ? null
                : Math.round(StatUtils.percentile(
                        figures.stream().mapToDouble(x -> x).toArray(), 50));
    }

    List<Point> points() {
        return points;
    }

    List<Movers.Step> steps() {
        return steps;
    }

    List<Note> notes() {
        return notes;
    }
}
