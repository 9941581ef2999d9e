package dev.jitlake.jobs;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.schemas.UsageException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The runs of a comparison. Each cell is compared on its own, and has runs on two or more sides.
 *
 * @param columns what the cells' values are of, such as the labels of {@code by}
 * @param names of the sides: base and head, or the values of a swept flag
 */
public record Sides(List<String> columns, List<Cell> cells, List<String> names) {
    /** A row of a matrix, with its runs by the number of their side. */
    public record Cell(List<@Nullable String> values, Map<Integer, List<ComparedRun>> runs) {
        void add(int side, ComparedRun run) {
            runs.computeIfAbsent(side, key -> new ArrayList<>()).add(run);
        }
    }

    static final Comparator<List<@Nullable String>> BY_VALUES =
            (left, right) -> Arrays.compare(left.toArray(new String[0]), right.toArray(new String[0]));

    /** A base and a head, each given as selectors with commas between them. */
    static Sides of(List<ComparedRun> runs, String base, String head, String by) {
        return of(runs, base, head, by, false);
    }

    /** The same for benchmark results, from a job's values of {@code base}, {@code head} and {@code by}. */
    public static Sides ofResults(List<ComparedRun> runs, Map<String, Object> values) {
        return of(
                runs,
                String.valueOf(values.get("base")),
                String.valueOf(values.get("head")),
                String.valueOf(values.get("by")),
                true);
    }

    private static Sides of(List<ComparedRun> runs, String base, String head, String by, boolean ofResults) {
        List<Set<String>> ids = List.of(select(runs, base), select(runs, head));
        long shared = ids.get(0).stream().filter(ids.get(1)::contains).count();
        if (shared > 0) {
            throw new UsageException("base (" + base + ") and head (" + head + ") share " + Text.count(shared, "run")
                    + "; a run cannot be compared with itself");
        }
        List<String> keys = ComparedRun.keysIn(by, runs);
        Map<List<@Nullable String>, Cell> cells = new TreeMap<>(BY_VALUES);
        for (ComparedRun run : runs) {
            for (int side = 0; side < ids.size(); side++) {
                if (ids.get(side).contains(run.id()) && run.isResults() == ofResults) {
                    cells.computeIfAbsent(run.settings(keys), values -> new Cell(values, new TreeMap<>()))
                            .add(side, run);
                }
            }
        }
        return new Sides(keys, List.copyOf(cells.values()), List.of("base", "head"));
    }

    private static Set<String> select(List<ComparedRun> runs, String selectors) {
        return Selection.of(Selection.split(selectors))
                .among(runs.stream().map(ComparedRun::row).toList());
    }

    /** A sentence for each side that has runs with something missing. */
    List<String> partialRuns() {
        Map<Integer, Set<String>> partial = new TreeMap<>();
        for (Cell cell : cells) {
            cell.runs()
                    .forEach((side, runs) -> runs.stream()
                            .filter(ComparedRun::isPartial)
                            .forEach(run -> partial.computeIfAbsent(side, key -> new TreeSet<>())
                                    .add(run.id())));
        }
        List<String> sentences = new ArrayList<>();
        partial.forEach((side, ids) -> sentences.add("The side '" + names.get(side) + "' is partial: "
                + Text.count(ids.size(), "run") + " cut short, censored or with lost events, such as "
                + ids.iterator().next() + "."));
        return sentences;
    }

    /** What a reader must know about the runs: those that are partial, and unlike ones that were taken for repeats. */
    public List<String> notes() {
        Set<String> notes = new LinkedHashSet<>(partialRuns());
        for (Cell cell : cells) {
            for (List<ComparedRun> runs : cell.runs().values()) {
                Set<String> keys = ComparedRun.tunedFlags(runs);
                keys.addAll(List.of(ComparedRun.VERSION, ComparedRun.TARGET));
                keys.stream().filter(key -> differ(runs, key)).forEach(key -> notes.add(pooled(key)));
            }
            if (cell.runs().values().stream()
                            .flatMap(List::stream)
                            .map(run -> run.setting("parallel"))
                            .distinct()
                            .count()
                    > 1) {
                notes.add("The runs were captured with different --parallel, which disturbs JIT times.");
            }
        }
        return List.copyOf(notes);
    }

    /** The note for a label or flag that varies within a side. */
    public static String pooled(String key) {
        return "The runs of one side differ in " + key
                + " and count as repeats; keep them apart with --where or --param by=" + key;
    }

    private static boolean differ(List<ComparedRun> runs, String key) {
        return runs.stream()
                .filter(run -> run.setting(key) != null || run.isKnob(key))
                .collect(groupingBy(
                        run -> Objects.toString(run.setting("runtime")),
                        mapping(run -> Objects.toString(run.setting(key)), toSet())))
                .values()
                .stream()
                .anyMatch(settings -> settings.size() > 1);
    }

    /** As in "os=linux, driver=bulk"; empty if there is no matrix. */
    public String describe(List<? extends @Nullable Object> values) {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> columns.get(i) + "=" + Objects.toString(values.get(i), ""))
                .collect(joining(", "));
    }
}
