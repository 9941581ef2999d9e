package dev.jitlake.jobs;

import static java.util.stream.Collectors.joining;

import dev.jitlake.jobs.Sides.Cell;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the series of a sweep: runs that differ in one flag and agree in the others. Its values are the sides. */
final class SweptSides {
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9][0-9]{0,17})(\\.[0-9]{1,9})?");

    private static final Comparator<String> NUMBERS_FIRST = Comparator.<String, Boolean>comparing(
                    value -> !isNumber(value))
            .thenComparing(value -> isNumber(value) ? new BigDecimal(value) : BigDecimal.ZERO)
            .thenComparing(Comparator.naturalOrder());

    private record Series(String flag, String held, List<ComparedRun> runs) {}

    private SweptSides() {}

    static boolean isNumber(String value) {
        return NUMBER.matcher(value).matches();
    }

    static Sides of(List<ComparedRun> given, String flag, String by) {
        List<ComparedRun> runs = given.stream().filter(run -> !run.isResults()).toList();
        List<String> keys = ComparedRun.keysIn(by, runs);
        Set<String> tuned = ComparedRun.tunedFlags(runs);
        List<Series> all = new ArrayList<>();
        for (String swept : flag.equals("auto") ? tuned : Set.of(ComparedRun.known(flag, runs))) {
            Set<String> held = new TreeSet<>(keys);
            held.add(ComparedRun.TARGET);
            // A label such as build=new may stand for other flags and another version, so only a flag holds those.
            if (runs.stream().anyMatch(run -> run.flags().containsKey(swept)) || tuned.contains(swept)) {
                held.addAll(tuned);
                held.add(ComparedRun.VERSION);
            }
            held.remove(swept);
            all.addAll(series(runs, swept, List.copyOf(held)));
        }
        Set<String> values = new TreeSet<>(NUMBERS_FIRST);
        all.forEach(series -> values.addAll(valuesOf(series.runs(), series.flag())));
        List<String> names = List.copyOf(values);
        List<Cell> cells = new ArrayList<>();
        for (Series series : all) {
            Cell cell = new Cell(List.of(series.flag(), series.held()), new TreeMap<>());
            series.runs().forEach(run -> cell.add(names.indexOf(run.setting(series.flag())), run));
            cells.add(cell);
        }
        return new Sides(List.of("flag", "held"), cells, names);
    }

    private static List<Series> series(List<ComparedRun> runs, String flag, List<String> held) {
        if (valuesOf(runs, flag).size() < 2) {
            return List.of();
        }
        Map<List<@Nullable String>, List<ComparedRun>> alike = new TreeMap<>(Sides.BY_VALUES);
        runs.stream()
                .filter(run -> run.setting(flag) != null)
                .forEach(run -> alike.computeIfAbsent(run.settings(held), key -> new ArrayList<>())
                        .add(run));
        alike.values().removeIf(some -> valuesOf(some, flag).size() < 2);
        List<ComparedRun> firsts =
                alike.values().stream().map(some -> some.get(0)).toList();
        List<String> telling = held.stream()
                .filter(key -> key.equals(ComparedRun.TARGET)
                        || firsts.stream()
                                        .map(run -> run.setting(key))
                                        .distinct()
                                        .count()
                                > 1)
                .toList();
        return alike.values().stream()
                .map(some -> new Series(flag, describe(some.get(0), telling), some))
                .toList();
    }

    private static String describe(ComparedRun run, List<String> keys) {
        return keys.stream()
                .filter(key -> run.setting(key) != null)
                .map(key -> key + "=" + run.setting(key))
                .collect(joining(", "));
    }

    private static List<String> valuesOf(Collection<ComparedRun> runs, String flag) {
        return runs.stream()
                .map(run -> run.setting(flag))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }
}
