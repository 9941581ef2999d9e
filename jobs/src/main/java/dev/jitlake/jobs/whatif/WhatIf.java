package dev.jitlake.jobs.whatif;

import static dev.jitlake.jobs.whatif.Cells.fraction;
import static dev.jitlake.jobs.whatif.Cells.whole;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.session.Job;
import dev.jitlake.jobs.views.Parameter;
import dev.jitlake.jobs.whatif.Forecast.Sums;
import dev.jitlake.schemas.UsageException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The job {@code what-if}. */
public final class WhatIf {
    private static final List<String> COLUMNS = Stream.of(
                    Group.COLUMNS,
                    List.of("configuration", "flag", "recorded_value", "value", "validated", "n"),
                    Estimate.columns("inlines_ratio"),
                    Estimate.columns("code_ratio"),
                    List.of("time_ratio", "observed_inlines"),
                    Estimate.columns("predicted_inlines"),
                    List.of("observed_code_bytes"),
                    Estimate.columns("predicted_code_bytes"),
                    List.of("observed_jit_time_ns", "predicted_jit_time_ns", "bodies_wanted", "bodies_missing_share"),
                    List.of(
                            "replay_match_share",
                            "runs",
                            "n_timed",
                            "runtime_version",
                            "instrumentation",
                            "time_source"))
            .flatMap(List::stream)
            .toList();

    public static final Job JOB = new Job(
                    "what-if",
                    "What would inlines and code size be at another value of a HotSpot inlining flag?",
                    """
                Replays the rules of the compiler that reads the flag, with no rerun. One row per tier, regime, build and \
                configuration, summed over the `n` recorded compilations, OSR included. Each `_ratio` is predicted over \
                observed. A figure comes with a range, `_low` to `_high`, that held the totals of at least 90% of real reruns. \
                Where there is no useful one the figure is NULL, and a note names the capture that measures it. JIT time has \
                none yet. `validated` says that both inlines and code size have a range. \
                `bodies_wanted` refused calls would be inlined, and for `bodies_missing_share` of those the lake does \
                not know the callee's own calls. `replay_match_share` is the share of the recorded decisions that the rules \
                give again. See [Experiments](experiments.md#what-if).""",
                    List.of(
                            new Parameter("flag", Flag.CHOICES, null, "The flag to change."),
                            new Parameter("value", "count", null, "Its new value."),
                            Predictor.BORROW,
                            Forecast.UNVALIDATED,
                            Parameter.INCLUDE,
                            Parameter.EXCLUDE,
                            Parameter.REGIME),
                    true,
                    WhatIf::answer)
            .showing(
                    "n+validated, code_ratio+code_ratio_low+code_ratio_high, inlines_ratio+inlines_ratio_low+inlines_ratio_high, bodies_missing_share",
                    "flag recorded_value value");

    private WhatIf() {}

    private static Result answer(Analysis analysis, Map<String, Object> values) {
        Change change = change(values);
        Predictor predictor = new Predictor(analysis, values);
        Collection<List<Run>> alike = predictor.selected().stream()
                .filter(run -> run.settings().governs(change.flag(), run.compiler()))
                .collect(groupingBy(run -> List.of(run.compiler(), run.settings()), LinkedHashMap::new, toList()))
                .values();
        Map<Study, Map<Group, Total>> studies = new LinkedHashMap<>();
        for (List<Run> runs : alike) {
            Map<Group, Total> totals = new TreeMap<>(Group.ORDER);
            Consumer<Prediction> adder = prediction -> totals.computeIfAbsent(prediction.group(), group -> new Total())
                    .add(prediction);
            studies.put(new Study(runs, List.of(change), adder), totals);
        }
        predictor.predict(List.copyOf(studies.keySet()));
        List<Line> lines = new ArrayList<>();
        Set<Note> notes = new LinkedHashSet<>();
        studies.forEach((study, totals) -> totals.forEach((group, total) -> {
            Sums sums = new Sums(
                    study.settings(),
                    group,
                    change,
                    total,
                    "totals",
                    total.compilations / total.repeats(),
                    total.observed,
                    total.predicted,
                    false);
            Forecast forecast = Forecast.of(sums, values);
            lines.add(line(study, sums, forecast));
            notes.addAll(forecast.notes());
            notes.addAll(remarks(sums, forecast));
        }));
        if (lines.isEmpty()) {
            String compiler = change.flag().text.startsWith("C1") ? "C1" : "C2";
            notes.add(Note.of(
                            Note.NO_ROWS,
                            "No rows. It takes a HotSpot compilation log with compilations by the compiler that reads "
                                    + change.flag().text + " (" + compiler + "); see 'jitlake capture hotspot --help'.")
                    .with("compiler", compiler));
        }
        notes.addAll(predictor.corpus().notes());
        return new Result(COLUMNS, lines, List.copyOf(notes)).withoutEmpty("configuration");
    }

    private static List<Note> remarks(Sums sums, Forecast forecast) {
        List<Note> notes = new ArrayList<>();
        Set<String> targets = sums.total().targets;
        if (targets.size() > 1) {
            notes.add(Note.of(
                            "targets",
                            "A row adds up " + targets.size() + " targets. Choose one, as with --where target="
                                    + targets.iterator().next() + "; the others still lend their bodies.")
                    .with("targets", targets.size()));
        }
        if (forecast.inlines().hasRange() && Double.isNaN(forecast.jitTimeNs().value())) {
            String capture = Forecast.capture(sums, " --record jfr --repeat 3");
            notes.add(
                    Note.of("time-not-validated", "JIT time has no validated range. To measure it: '" + capture + "'.")
                            .with("capture", capture));
        }
        return notes;
    }

    private static Change change(Map<String, Object> values) {
        long value = (Long) Objects.requireNonNull(values.get("value"));
        if (value > Integer.MAX_VALUE) {
            throw new UsageException("value must be at most " + Integer.MAX_VALUE + ", as HotSpot takes no more");
        }
        return new Change(Flag.chosenBy(String.valueOf(values.get("flag"))).get(0), (int) value);
    }

    private static Line line(Study study, Sums sums, Forecast forecast) {
        Group group = sums.group();
        Settings settings = sums.settings();
        Total total = sums.total();
        Cost observed = total.observed;
        List<@Nullable Object> cells = group.cells();
        cells.addAll(Arrays.<@Nullable Object>asList(
                study.runs().get(0).configuration(),
                sums.change().flag().text,
                (long) settings.value(sums.change().flag()),
                (long) sums.change().value(),
                forecast.isValidated(),
                total.compilations));
        forecast.inlines().addTo(cells, inlines -> fraction(inlines / observed.inlines()));
        forecast.codeBytes().addTo(cells, bytes -> fraction(bytes / observed.codeBytes()));
        cells.add(fraction(forecast.jitTimeNs().value() / observed.jitTimeNs()));
        cells.add(whole(observed.inlines()));
        forecast.inlines().addTo(cells, Cells::whole);
        cells.add(whole(observed.codeBytes()));
        forecast.codeBytes().addTo(cells, Cells::whole);
        cells.addAll(Arrays.<@Nullable Object>asList(
                total.timed == 0 ? null : whole(observed.jitTimeNs()),
                whole(forecast.jitTimeNs().value()),
                total.replayed.bodiesWanted,
                fraction(total.bodiesMissingShare()),
                total.replayMatchShare(),
                (long) total.runs.size(),
                total.timed,
                settings.version(),
                group.instrumentation(),
                group.timeSource()));
        return new Line(COLUMNS, cells);
    }
}
