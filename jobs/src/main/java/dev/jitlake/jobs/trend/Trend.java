package dev.jitlake.jobs.trend;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.jitlake.jobs.compare.ComparedRun;
import dev.jitlake.jobs.compare.LabelValues;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.session.Job;
import dev.jitlake.jobs.views.JobSettings;
import dev.jitlake.jobs.views.Parameter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The job {@code trend}. */
public final class Trend {
    public static final Parameter LABEL =
            new Parameter("label", "text", LabelValues.DATE, "The label whose values follow one another.");

    /** After the label's own. Those with a question mark are left out where they are all NULL. */
    private static final List<String> COLUMNS =
            List.of(("target runtime configuration? compiler? tier? tier_name? regime? benchmark? step"
                            + " code_bytes jfr_code_bytes? jit_time_ns inlines score? unit? code_ratio? jfr_code_ratio? time_ratio?"
                            + " inlines_ratio? score_ratio? n n_timed? runs gap? changed? moved_methods moved_sites"
                            + " instrumentation? time_source? series")
                    .split(" "));

    private static final int STEPS_TOLD = 10;

    public static final Job JOB = new Job(
                    "trend",
                    "How did code size, JIT time, inlines and scores move from night to night, and where did they step?",
                    """
                One row per value of the `label`, in natural order, for each `series`: a target's compiler and tier, or a \
                benchmark. The figures are totals over `n` compilations, at their median over repeats, or the mean `score` of `n` \
                forks. Each `_ratio` is to the last whole night. `step` lists the figures that moved beyond the noise of the \
                earlier nights, and `moved_methods` and `moved_sites` say where. `changed` is what else differs from that \
                night, such as the JDK. A night with a `gap` is not judged. [The manual](compare.md#night-to-night) has the rules.""",
                    List.of(
                            LABEL,
                            new Parameter("top", "count", "3", "The methods and sites to name for a step."),
                            Parameter.INCLUDE,
                            Parameter.EXCLUDE,
                            Parameter.REGIME),
                    Trend::answer)
            .showing(
                    "n+step+gap, score+unit, code_bytes, jfr_code_bytes, jit_time_ns+n_timed, inlines, changed, moved_methods",
                    "series benchmark");

    private Trend() {}

    private static Result answer(Analysis analysis, Map<String, Object> values) {
        String label = String.valueOf(values.get(LABEL.name()));
        JobSettings settings = JobSettings.of(values);
        List<ComparedRun> all = ComparedRun.allOf(analysis);
        if (!label.equals(LabelValues.DATE)) {
            ComparedRun.known(label, all);
        }
        List<ComparedRun> runs =
                all.stream().filter(run -> run.setting(label) != null).toList();
        List<String> nights = LabelValues.inOrder(label, runs);
        Map<String, Integer> places = new HashMap<>();
        nights.forEach(night -> places.put(night, places.size()));
        Function<ComparedRun, Integer> placeOf = run -> Objects.requireNonNull(places.get(run.setting(label)));

        List<Series<ComparedRun>> series = runs.stream()
                .filter(run -> run.row().is("kind", "process"))
                .collect(groupingBy(run -> run.setup().program() + " " + run.peerKey(settings), TreeMap::new, toList()))
                .values()
                .stream()
                .flatMap(ofProgram -> Series.of(ofProgram, placeOf, run -> Night.setupOf(run, label)).stream())
                .toList();
        JitTrend jit = new JitTrend(analysis, series, settings);
        Movers.name(analysis, jit.steps(), ((Number) Objects.requireNonNull(values.get("top"))).longValue(), settings);
        List<Point> points = new ArrayList<>(jit.points());
        points.addAll(ScoreTrend.of(analysis, label, runs, placeOf));

        Result table = table(label, nights, points);
        List<Note> notes = new ArrayList<>(steps(label, places, table));
        notes.addAll(caveats(label, table, all.size() - runs.size(), series));
        notes.addAll(jit.notes());
        return new Result(table.columns(), table.lines(), List.copyOf(notes));
    }

    private static Result table(String label, List<String> nights, List<Point> points) {
        List<String> names =
                COLUMNS.stream().map(column -> column.replace("?", "")).toList();
        List<String> columns = Stream.concat(Stream.of(names.contains(label) ? "by_" + label : label), names.stream())
                .toList();
        List<Line> lines = points.stream()
                .map(point -> {
                    List<@Nullable Object> cells = new ArrayList<>(List.of(nights.get(point.place())));
                    names.forEach(name -> cells.add(point.get(name)));
                    return new Line(columns, cells);
                })
                .toList();
        return new Result(columns, lines, List.of())
                .withoutEmpty(
                        names.stream().filter(name -> !COLUMNS.contains(name)).toArray(String[]::new));
    }

    /** A row's value of the label. */
    public static String nightOf(Line row) {
        return String.valueOf(row.values().get(0));
    }

    /** A note for each of the latest steps. */
    private static List<Note> steps(String label, Map<String, Integer> places, Result table) {
        return table.lines().stream()
                .filter(row -> row.has("step"))
                .sorted(Comparator.comparing(row -> -places.getOrDefault(nightOf(row), 0)))
                .limit(STEPS_TOLD)
                .map(row -> Note.of(
                                "step",
                                "A step at " + label + "=" + nightOf(row) + " in " + row.text("series") + ": "
                                        + Metric.stepsOf(row) + ".")
                        .with("value", nightOf(row))
                        .with("series", row.text("series")))
                .toList();
    }

    private static List<Note> caveats(String label, Result table, long unlabelled, List<Series<ComparedRun>> series) {
        if (table.lines().isEmpty()) {
            return List.of(Note.of(
                    Note.NO_ROWS,
                    "No rows. It takes traces or benchmark results with the label " + label
                            + ", as nightly and ingest --label " + label
                            + "=VALUE give; --param label=NAME follows another."));
        }
        List<Note> notes = new ArrayList<>();
        if (unlabelled > 0) {
            notes.add(Note.of(
                            "unlabelled",
                            "Left out " + Text.count(unlabelled, "run") + " without the label " + label + ".")
                    .with("runs", unlabelled));
        }
        if (series.stream()
                .flatMap(one -> one.nights().stream())
                .anyMatch(night -> night.repeats().size() > 1
                        && night.repeats().get(0).setup().program() == null)) {
            notes.add(Note.of(
                    "no-target", "The runs of one night that have no label target count as repeats of one program."));
        }
        if (table.lines().stream().map(Trend::nightOf).distinct().count() < 3) {
            notes.add(Note.of("too-few", "A step takes two earlier values of " + label + " to be judged against."));
        }
        return notes;
    }
}
