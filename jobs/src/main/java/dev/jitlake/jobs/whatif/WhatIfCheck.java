package dev.jitlake.jobs.whatif;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.session.Job;
import dev.jitlake.jobs.views.Parameter;
import dev.jitlake.schemas.UsageException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The job {@code what-if-check}. */
public final class WhatIfCheck {
    private static final String AUTO = "auto";

    public static final Job JOB = new Job(
                    "what-if-check",
                    "How close do the predictions of what-if come to the real runs of a sweep?",
                    """
                A sweep is the runs of one `target`, build and instrumentation that differ in one flag alone. Its runs at \
                `recorded_value` predict each other `value`, whose runs lend no body and no price. For each measure, `_error` is \
                (predicted − real) / real. `_change_error` is (predicted − real) / (real − observed): −1 means that no change \
                was foreseen, and it is large when the real change is small. As in `what-if`, a prediction is NULL \
                unless it has a range, `_low` to `_high`. `conditions` lists the recorded runs' flags for inlining and tiers. See [Experiments](experiments.md#what-if).""",
                    List.of(
                            new Parameter(
                                    "flag",
                                    AUTO + "|" + Flag.CHOICES,
                                    AUTO,
                                    "The swept flag; auto takes each that varies."),
                            new Parameter(
                                    "from",
                                    "text",
                                    AUTO,
                                    "The value to predict from; auto takes the flag's default, or else the lowest."),
                            new Parameter(
                                    "over",
                                    "methods|totals",
                                    "methods",
                                    "With methods, the sums are those of sweep: over the n methods compiled at every value, leaving"
                                            + " n_apart out. With totals, they are over all compilations, averaged over the label repeat."),
                            Predictor.BORROW,
                            Forecast.UNVALIDATED,
                            Parameter.INCLUDE,
                            Parameter.EXCLUDE,
                            Parameter.REGIME),
                    true,
                    WhatIfCheck::answer)
            .showing(
                    "value+n+validated, inlines_error, code_error, predicted_code_bytes+real_code_bytes, predicted_inlines+real_inlines",
                    "flag recorded_value conditions");

    private WhatIfCheck() {}

    private static Result answer(Analysis analysis, Map<String, Object> values) {
        Integer from = from(String.valueOf(values.get("from")));
        Predictor predictor = new Predictor(analysis, values);
        Collection<List<Sweep>> byRecorded = Flag.chosenBy(String.valueOf(values.get("flag"))).stream()
                .flatMap(flag -> Sweep.among(predictor.selected(), flag, from).stream())
                .collect(groupingBy(Sweep::recorded, LinkedHashMap::new, toList()))
                .values();
        List<Line> lines = new ArrayList<>();
        Set<Note> notes = new LinkedHashSet<>();
        byRecorded.forEach(sweeps -> Predictor.checkRoom(Checks.held(sweeps)));
        for (List<List<Sweep>> batch : Batches.of(byRecorded, Checks::held)) {
            for (Check check : Checks.of(predictor, batch)) {
                lines.addAll(check.lines(values, notes));
            }
        }
        if (lines.isEmpty()) {
            notes.add(Note.of(
                    Note.NO_ROWS,
                    "No rows. It takes HotSpot logs of one target that differ in the flag alone"
                            + (from == null ? "" : ", one of them at " + from)
                            + ", as from 'jitlake capture hotspot --sweep C1MaxInlineSize=35,70'."));
        }
        notes.addAll(predictor.corpus().notes());
        // The swept flag alone gives every run a configuration, which says something only where the rows differ in it.
        List<String> columns = new ArrayList<>(Check.COLUMNS);
        if (lines.stream().map(line -> line.get("configuration")).distinct().count() < 2) {
            columns.remove("configuration");
        }
        return new Result(Check.COLUMNS, lines, List.copyOf(notes)).select(columns);
    }

    private static @Nullable Integer from(String text) {
        if (!text.equals(AUTO) && !text.matches("[0-9]{1,9}")) {
            throw new UsageException("from must be auto or a value of the flag, not '" + text + "'");
        }
        return text.equals(AUTO) ? null : Integer.valueOf(text);
    }
}
