package dev.jitlake.jobs.compare;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.jitlake.jobs.compare.Sides.Cell;
import dev.jitlake.jobs.views.Differences;
import dev.jitlake.jobs.views.JobSettings;
import dev.jitlake.jobs.views.RunSetup;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the series of a sweep: runs that differ in one flag and agree in the rest of their configuration. Its values are the sides. */
public final class SweptSides {
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9][0-9]{0,17})(\\.[0-9]{1,9})?");

    private static final Comparator<String> NUMBERS_FIRST = Comparator.<String, Boolean>comparing(
                    value -> !isNumber(value))
            .thenComparing(value -> isNumber(value) ? new BigDecimal(value) : BigDecimal.ZERO)
            .thenComparing(Comparator.naturalOrder());

    private record Series(String flag, String held, List<ComparedRun> runs) {}

    private SweptSides() {}

    public static boolean isNumber(String value) {
        return NUMBER.matcher(value).matches();
    }

    public static Sides of(List<ComparedRun> given, String flag, String by, JobSettings job) {
        List<ComparedRun> runs = given.stream().filter(run -> !run.isResults()).toList();
        List<String> keys = ComparedRun.keysIn(by, runs);
        Set<String> tuned = ComparedRun.tunedFlags(runs);
        Collection<List<ComparedRun>> peerGroups = Sides.peerGroups(runs, job);
        List<Series> all = new ArrayList<>();
        for (String swept : flag.equals("auto") ? tuned : Set.of(ComparedRun.known(flag, runs))) {
            // A label such as build=new may stand for other flags and another version, so only a flag holds those.
            boolean holdsSettings = !job.pools()
                    && (tuned.contains(swept)
                            || runs.stream().anyMatch(run -> run.flags().containsKey(swept)));
            Set<String> held = new TreeSet<>(keys);
            held.addAll(List.of(RunSetup.TARGET, RunSetup.WARM_UP));
            if (holdsSettings && !swept.equals(RunSetup.RELEASE)) {
                held.add(ComparedRun.VERSION);
            }
            held.remove(swept);
            peerGroups.forEach(peers -> all.addAll(series(peers, swept, List.copyOf(held), holdsSettings)));
        }
        Set<String> values = new TreeSet<>(NUMBERS_FIRST);
        all.forEach(series -> values.addAll(valuesOf(series.runs(), series.flag())));
        List<String> names = List.copyOf(values);
        Map<List<@Nullable String>, Cell> cells = new TreeMap<>(Sides.BY_VALUES);
        for (Series series : all) {
            Map<Integer, List<ComparedRun>> bySide = series.runs().stream()
                    .collect(groupingBy(
                            run -> Collections.binarySearch(names, run.setting(series.flag()), NUMBERS_FIRST)));
            Sides.byConfiguration(bySide, job).forEach((configuration, alike) -> {
                Cell cell = cells.computeIfAbsent(
                        List.of(series.flag(), joined(Stream.of(series.held(), configuration))),
                        key -> new Cell(key, new TreeMap<>()));
                alike.forEach((side, some) -> some.forEach(run -> cell.add(side, run)));
            });
        }
        return new Sides(List.of("flag", "held"), List.copyOf(cells.values()), names, job, List.of());
    }

    private static List<Series> series(List<ComparedRun> runs, String flag, List<String> held, boolean holdsSettings) {
        if (valuesOf(runs, flag).size() < 2) {
            return List.of();
        }
        Map<List<Object>, List<ComparedRun>> alike = new LinkedHashMap<>();
        runs.stream()
                .filter(run -> run.setting(flag) != null)
                .forEach(run -> alike.computeIfAbsent(
                                List.of(
                                        run.settings(held),
                                        holdsSettings
                                                ? run.setup().without(flag).settings()
                                                : Map.of()),
                                key -> new ArrayList<>())
                        .add(run));
        alike.values().removeIf(some -> valuesOf(some, flag).size() < 2);
        List<ComparedRun> firsts =
                alike.values().stream().map(some -> some.get(0)).toList();
        Differences others = holdsSettings
                ? Differences.among(
                        firsts.stream().map(run -> run.setup().without(flag)).toList())
                : Differences.none();
        List<String> telling = held.stream()
                .filter(key -> key.equals(RunSetup.TARGET)
                        || firsts.stream()
                                        .map(run -> run.setting(key))
                                        .distinct()
                                        .count()
                                > 1)
                .toList();
        return alike.values().stream()
                .map(some -> new Series(flag, describe(some.get(0), others, telling), some))
                .toList();
    }

    private static String describe(ComparedRun run, Differences others, List<String> keys) {
        return joined(Stream.concat(
                Stream.ofNullable(others.describe(run.setup())),
                keys.stream()
                        .filter(key ->
                                run.setting(key) != null && !others.keys().contains(key))
                        .map(key -> key + "=" + run.setting(key))));
    }

    private static String joined(Stream<String> parts) {
        return parts.filter(part -> !part.isEmpty()).collect(joining(", "));
    }

    private static List<String> valuesOf(Collection<ComparedRun> runs, String flag) {
        return runs.stream()
                .map(run -> run.setting(flag))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }
}
