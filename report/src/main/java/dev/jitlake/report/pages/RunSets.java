package dev.jitlake.report.pages;

import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.sql.SqlJobs;
import dev.jitlake.jobs.views.RunSetup;
import dev.jitlake.jobs.views.Selection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The runs that a job's row is about. The sets are numbered, since a link cannot list hundreds of repeats. */
final class RunSets {
    private static final List<String> GROUP =
            List.of("runtime", "configuration", "program", "compiler", "tier", "tier_name", "regime");

    private final List<List<String>> sets = new ArrayList<>();
    private final Map<List<@Nullable Object>, Integer> numbers = new HashMap<>();
    private final Map<Analysis, List<Line>> groups = new HashMap<>();

    /** @param head the selectors of a comparison's head, whose runs its rows lead to; null if the job compares nothing */
    int of(Analysis runs, @Nullable String head, Line row) {
        Object run = row.find("run_id");
        // In a comparison this column names a cell, and the head's selectors say which runs are meant.
        List<String> known = GROUP.stream()
                .filter(column -> row.find(column) != null && (head == null || !column.equals("configuration")))
                .toList();
        Line group = row.select(known);
        return numbers.computeIfAbsent(run != null ? List.of(run) : Arrays.asList(runs, head, group), key -> {
            List<String> set = run != null ? List.of(run.toString()) : runsOf(runs, head, group);
            if (!sets.contains(set)) {
                sets.add(set);
            }
            return sets.indexOf(set);
        });
    }

    List<List<String>> all() {
        return sets;
    }

    private List<String> runsOf(Analysis runs, @Nullable String head, Line group) {
        List<RunSetup> setups = runs.setups();
        Set<String> heads =
                head == null ? null : Selection.of(Selection.split(head)).among(setups);
        return groups
                .computeIfAbsent(
                        runs,
                        key -> runs.run(SqlJobs.resource(RunSets.class, "run-groups"), Map.of())
                                .lines())
                .stream()
                .filter(line -> group.columns().stream()
                        .allMatch(column -> group.text(column).equals(String.valueOf(line.get(column)))))
                .map(line -> line.text("run_id"))
                .filter(run -> heads == null || heads.contains(run))
                .distinct()
                .sorted()
                .toList();
    }
}
