package dev.jitlake.jobs.whatif;

import static dev.jitlake.jobs.whatif.Cells.fraction;
import static dev.jitlake.jobs.whatif.Cells.whole;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.jitlake.jobs.Note;
import dev.jitlake.jobs.Analysis;
import dev.jitlake.jobs.Answer;
import dev.jitlake.jobs.Job;
import dev.jitlake.jobs.Parameter;
import dev.jitlake.jobs.Result;
import dev.jitlake.jobs.Result.Line;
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
public final class WhatIf implements Job {
    private static final List<String> COLUMNS = Stream.concat(
                    Group.COLUMNS.stream(),
                    Stream.of(
                            "flag",
                            "recorded_value",
                            "value",
                            "validated",
                            "n",
                            "inlines_ratio",
                            "code_ratio",
                            "time_ratio",
                            "observed_inlines",
                            "predicted_inlines",
                            "observed_code_bytes",
                            "predicted_code_bytes",
                            "observed_jit_time_ns",
                            "predicted_jit_time_ns",
                            "bodies_wanted",
                            "bodies_missing_share",
                            "replay_match_share",
                            "runs",
                            "n_timed",
                            "runtime_version",
                            "instrumentation",
                            "time_source"))
            .toList();

    @Override
    public String name() {
        return "what-if";
    }

    @Override
    public String question() {
        return "What would inlines, code size and JIT time be at another value of a HotSpot inlining flag?";
    }

    @Override
    public String about() {
        return """
                Replays the rules of the compiler that reads the flag, with no rerun. One row per tier, regime, build and set \
                of flags, summed over the same `n` compilations as were recorded, OSR included; times are over `n_timed` of \
                them. Each `_ratio` is predicted over observed. \
                `bodies_wanted` refused calls would be inlined, and for `bodies_missing_share` of those the lake does \
                not know the callee's own calls. `replay_match_share` is the share of the recorded decisions that the rules \
                give again. `validated` says whether such a prediction has been held against reruns and found within a \
                stated error; a note says why not. See [What-if](what-if.md).""";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(
                new Parameter("flag", Flag.CHOICES, null, "The flag to change."),
                new Parameter("value", "count", null, "Its new value."),
                Predictor.BORROW,
                Parameter.REGIME);
    }

    @Override
    public Answer answer(Analysis analysis, Map<String, Object> values) {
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
        Set<String> notes = new LinkedHashSet<>();
        studies.forEach((study, totals) -> {
            Settings settings = study.settings();
            totals.forEach((group, total) -> {
                lines.add(line(settings, group, change, total));
                notes.addAll(Caveats.of(settings, group, change, total));
            });
        });
        if (lines.isEmpty()) {
            notes.add("No rows. It takes a HotSpot compilation log with compilations by the compiler that reads "
                    + change.flag().text + (change.flag().text.startsWith("C1") ? " (C1)" : " (C2)")
                    + "; see 'jitlake capture hotspot --help'.");
        }
        List<Note> all = new ArrayList<>(notes.stream().map(text -> Note.of("what-if", text)).toList());
        all.addAll(predictor.corpus().notes());
        return analysis.answer(new Result(COLUMNS, lines, all));
    }

    private static Change change(Map<String, Object> values) {
        long value = (Long) Objects.requireNonNull(values.get("value"));
        if (value > Integer.MAX_VALUE) {
            throw new UsageException("value must be at most " + Integer.MAX_VALUE + ", as HotSpot takes no more");
        }
        return new Change(Flag.chosenBy(String.valueOf(values.get("flag"))).get(0), (int) value);
    }

    private static Line line(Settings settings, Group group, Change change, Total total) {
        List<@Nullable Object> cells = group.cells();
        cells.addAll(Arrays.<@Nullable Object>asList(
                change.flag().text,
                (long) settings.value(change.flag()),
                (long) change.value(),
                Validation.doubt(settings, group, change, total).isEmpty(),
                total.compilations,
                fraction(total.predicted.inlines() / total.observed.inlines()),
                fraction(total.predicted.codeBytes() / total.observed.codeBytes()),
                fraction(total.predicted.jitTimeNs() / total.observed.jitTimeNs()),
                whole(total.observed.inlines()),
                whole(total.predicted.inlines()),
                whole(total.observed.codeBytes()),
                whole(total.predicted.codeBytes()),
                total.timed == 0 ? null : whole(total.observed.jitTimeNs()),
                total.timed == 0 ? null : whole(total.predicted.jitTimeNs()),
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
