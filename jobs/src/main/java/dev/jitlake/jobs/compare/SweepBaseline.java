package dev.jitlake.jobs.compare;

import dev.jitlake.jobs.compare.Sides.Cell;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.views.JobSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * One value for each swept flag, so that statistics can describe one compiler and not a blend of its settings. It is the
 * flag's default if that is among the values, and else the lowest.
 *
 * @param kept as in {@code C1MaxInlineSize=35}
 * @param exclusions selectors that leave out the other values, and keep the runs that sweep nothing
 * @param isLabelled whether {@code kept} works as selectors, which takes a label on every run with those values
 */
public record SweepBaseline(List<String> kept, List<String> exclusions, boolean isLabelled) {
    public static SweepBaseline of(Analysis analysis) {
        List<ComparedRun> runs = new ArrayList<>(ComparedRun.allOf(analysis));
        runs.removeIf(ComparedRun::isResults);
        Sides sweeps = SweptSides.of(runs, "auto", "", JobSettings.DEFAULT);
        Map<String, List<Cell>> seriesByFlag = new TreeMap<>();
        sweeps.cells()
                .forEach(cell -> seriesByFlag
                        .computeIfAbsent(Objects.requireNonNull(cell.values().get(0)), flag -> new ArrayList<>())
                        .add(cell));
        List<Line> defaults = analysis.sql("SELECT DISTINCT vm_flag, default_value FROM inline_limits")
                .lines();
        List<String> kept = new ArrayList<>();
        List<String> exclusions = new ArrayList<>();
        List<ComparedRun> unlabelled = new ArrayList<>();
        seriesByFlag.forEach((flag, series) -> {
            int side = baseline(flag, series, sweeps.names(), defaults);
            String value = sweeps.names().get(side);
            List<ComparedRun> others = runs.stream()
                    .filter(run -> !run.keys().getOrDefault(flag, value).equals(value))
                    .toList();
            // A run may go only if its series has the baseline too: otherwise its target would vanish.
            Set<String> represented = new TreeSet<>();
            series.stream()
                    .filter(cell -> cell.runs().containsKey(side))
                    .flatMap(cell -> cell.runs().values().stream().flatMap(List::stream))
                    .forEach(run -> represented.add(run.id()));
            if (!others.isEmpty()
                    && others.size() < runs.size()
                    && runs.stream()
                            .noneMatch(run -> !run.keys().containsKey(flag)
                                    && represented.contains(run.id())
                                    && !value.equals(run.setting(flag)))
                    && others.stream().allMatch(run -> represented.contains(run.id()))) {
                kept.add(flag + "=" + value);
                runs.stream()
                        .filter(run ->
                                represented.contains(run.id()) && !run.keys().containsKey(flag))
                        .forEach(unlabelled::add);
                others.stream()
                        .map(run -> flag + "!=" + run.keys().get(flag))
                        .distinct()
                        .sorted()
                        .forEach(exclusions::add);
                runs.removeIf(run -> !run.keys().getOrDefault(flag, value).equals(value));
            }
        });
        return new SweepBaseline(List.copyOf(kept), List.copyOf(exclusions), unlabelled.isEmpty());
    }

    private static int baseline(String flag, List<Cell> series, List<String> values, List<Line> defaults) {
        TreeSet<Integer> sides = new TreeSet<>();
        series.forEach(cell -> sides.addAll(cell.runs().keySet()));
        return sides.stream()
                .filter(side -> defaults.stream()
                        .anyMatch(limit -> limit.is("vm_flag", flag)
                                && values.get(side).equals(String.valueOf(limit.get("default_value")))))
                .findFirst()
                .orElse(sides.first());
    }
}
