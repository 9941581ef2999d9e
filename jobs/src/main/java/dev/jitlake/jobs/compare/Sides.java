package dev.jitlake.jobs.compare;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.views.Differences;
import dev.jitlake.jobs.views.JobSettings;
import dev.jitlake.jobs.views.Parameter;
import dev.jitlake.jobs.views.RunSetup;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.schemas.UsageException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The runs of a comparison. Each cell is compared on its own, and has runs on two or more sides.
 *
 * @param columns what the cells' values are of, such as the labels of {@code by}
 * @param names of the sides: base and head, or the values of a swept flag
 * @param remarks what the words latest and previous were taken for
 */
public record Sides(List<String> columns, List<Cell> cells, List<String> names, JobSettings job, List<Note> remarks) {
    private static final String CONFIGURATION = "configuration";
    private static final List<String> BASE_AND_HEAD = List.of("base", "head");

    /** A row of a matrix, with its runs by the number of their side. */
    public record Cell(List<@Nullable String> values, Map<Integer, List<ComparedRun>> runs) {
        void add(int side, ComparedRun run) {
            runs.computeIfAbsent(side, key -> new ArrayList<>()).add(run);
        }
    }

    static final Comparator<List<@Nullable String>> BY_VALUES =
            (left, right) -> Arrays.compare(left.toArray(new String[0]), right.toArray(new String[0]));

    /** From a job's values of {@code base}, {@code head} and {@code by}. */
    public static Sides of(List<ComparedRun> runs, Map<String, Object> values) {
        return of(runs, values, false);
    }

    /** Some bases, each with the head at the same place. The column {@code pair} has that place. */
    public static Sides ofPairs(List<List<ComparedRun>> bases, List<List<ComparedRun>> heads, JobSettings job) {
        List<Cell> cells = IntStream.range(0, bases.size())
                .mapToObj(i ->
                        new Cell(List.of(Integer.toString(i)), new TreeMap<>(Map.of(0, bases.get(i), 1, heads.get(i)))))
                .toList();
        return new Sides(List.of("pair"), cells, BASE_AND_HEAD, job, List.of());
    }

    /** As {@link #of}, for benchmark results. */
    public static Sides ofResults(List<ComparedRun> runs, Map<String, Object> values) {
        return of(runs, values, true);
    }

    private static Sides of(List<ComparedRun> runs, Map<String, Object> values, boolean ofResults) {
        JobSettings job = JobSettings.of(values);
        String base = LabelValues.resolved(String.valueOf(values.get("base")), runs);
        String head = LabelValues.resolved(String.valueOf(values.get("head")), runs);
        List<Note> remarks = base.equals(values.get("base")) && head.equals(values.get("head"))
                ? List.of()
                : List.of(Note.of("sides", "The base is " + base + ", and the head " + head + ".")
                        .with("base", base)
                        .with("head", head));
        List<List<ComparedRun>> sides = select(runs, base, head, ofResults);
        List<String> keys = new ArrayList<>(ComparedRun.keysIn(String.valueOf(values.get(Parameter.BY.name())), runs));
        // Compilations are compared within their program, and then added up. Scores cannot be.
        if (ofResults && !keys.contains(RunSetup.TARGET) && sides.stream().anyMatch(Sides::spansTargets)) {
            keys.add(RunSetup.TARGET);
        }
        Map<List<@Nullable String>, Cell> cells = new TreeMap<>(BY_VALUES);
        for (int side = 0; side < sides.size(); side++) {
            for (ComparedRun run : sides.get(side)) {
                cells.computeIfAbsent(run.settings(keys), key -> new Cell(key, new TreeMap<>()))
                        .add(side, run);
            }
        }
        List<Cell> split = new ArrayList<>();
        for (Cell cell : cells.values()) {
            byConfiguration(cell.runs(), job).forEach((configuration, alike) -> {
                List<@Nullable String> longer = new ArrayList<>(cell.values());
                longer.add(configuration.isEmpty() ? null : configuration);
                split.add(new Cell(longer, alike));
            });
        }
        if (split.stream().allMatch(cell -> cell.values().get(keys.size()) == null)) {
            return new Sides(keys, List.copyOf(cells.values()), BASE_AND_HEAD, job, remarks);
        }
        keys.add(CONFIGURATION);
        return new Sides(keys, split, BASE_AND_HEAD, job, remarks);
    }

    private static List<List<ComparedRun>> select(List<ComparedRun> runs, String base, String head, boolean ofResults) {
        List<RunSetup> setups = runs.stream().map(ComparedRun::setup).toList();
        List<Set<String>> ids = List.of(
                Selection.of(Selection.split(base)).among(setups),
                Selection.of(Selection.split(head)).among(setups));
        long shared = ids.get(0).stream().filter(ids.get(1)::contains).count();
        if (shared > 0) {
            throw new UsageException("base (" + base + ") and head (" + head + ") share " + Text.count(shared, "run")
                    + "; a run cannot be compared with itself");
        }
        return ids.stream()
                .map(side -> runs.stream()
                        .filter(run -> side.contains(run.id()) && run.isResults() == ofResults)
                        .toList())
                .toList();
    }

    private static boolean spansTargets(List<ComparedRun> side) {
        return side.stream().map(run -> run.setting(RunSetup.TARGET)).distinct().count() > 1;
    }

    static Collection<List<ComparedRun>> peerGroups(List<ComparedRun> runs, JobSettings job) {
        return runs.stream()
                .collect(groupingBy(run -> run.peerKey(job), LinkedHashMap::new, toList()))
                .values();
    }

    /** The sides of each group of runs whose figures can meet in one row. */
    static Collection<Map<Integer, List<ComparedRun>>> peerGroups(
            Map<Integer, List<ComparedRun>> sides, JobSettings job) {
        Map<List<Object>, Map<Integer, List<ComparedRun>>> groups = new LinkedHashMap<>();
        sides.forEach((side, runs) -> runs.forEach(run -> put(groups, run.peerKey(job), side, run)));
        return groups.values();
    }

    /**
     * Divides some sides so that each has one configuration, matching them by the settings that vary within a side. A
     * side of one configuration that matches no other stands against each.
     *
     * @return the parts by their names, which are empty where there was nothing to divide
     */
    static Map<String, Map<Integer, List<ComparedRun>>> byConfiguration(
            Map<Integer, List<ComparedRun>> sides, JobSettings job) {
        Map<String, Map<Integer, List<ComparedRun>>> parts = new TreeMap<>();
        for (Map<Integer, List<ComparedRun>> peers : peerGroups(sides, job)) {
            Differences within = job.pools() ? Differences.none() : withinSides(peers.values());
            Map<String, Map<Integer, List<ComparedRun>>> own = new TreeMap<>();
            peers.forEach((side, runs) ->
                    runs.forEach(run -> put(own, Objects.toString(within.describe(run.setup()), ""), side, run)));
            peers.forEach((side, runs) -> {
                if (own.size() > 1 && own.values().remove(Map.of(side, runs))) {
                    own.values().forEach(part -> part.put(side, runs));
                }
            });
            own.forEach((name, part) -> part.forEach((side, runs) -> runs.forEach(run -> put(parts, name, side, run))));
        }
        return parts;
    }

    private static Differences withinSides(Collection<List<ComparedRun>> sides) {
        Differences within = Differences.none();
        for (List<ComparedRun> side : sides) {
            within = within.and(side.stream().map(ComparedRun::setup).toList());
        }
        return within;
    }

    private static <K> void put(Map<K, Map<Integer, List<ComparedRun>>> parts, K key, int side, ComparedRun run) {
        parts.computeIfAbsent(key, unused -> new TreeMap<>())
                .computeIfAbsent(side, unused -> new ArrayList<>())
                .add(run);
    }

    /** What a reader must know about the runs. */
    public List<Note> notes() {
        List<Note> notes = new ArrayList<>(remarks);
        notes.addAll(SideGaps.of(this));
        List<Map<Integer, List<ComparedRun>>> groups = cells.stream()
                .flatMap(cell -> peerGroups(cell.runs(), job).stream())
                .toList();
        List<List<ComparedRun>> sides =
                groups.stream().flatMap(group -> group.values().stream()).toList();
        withinSides(sides).keys().forEach(key -> notes.add(takenAsRepeats(key)));
        if (sides.stream().anyMatch(side -> vary(side, ComparedRun.VERSION))) {
            notes.add(takenAsRepeats(ComparedRun.VERSION));
        }
        if (groups.stream()
                .anyMatch(group ->
                        vary(group.values().stream().flatMap(List::stream).toList(), "parallel"))) {
            notes.add(
                    Note.of("parallel", "The runs were captured with different --parallel, which disturbs JIT times."));
        }
        return List.copyOf(notes);
    }

    /** The note for a label that varies within a side. */
    public static Note takenAsRepeats(String key) {
        return Note.of(
                        "taken-as-repeats",
                        "The runs of one side differ in " + key
                                + " and count as repeats; keep them apart with --where or --param by=" + key)
                .with("key", key);
    }

    private static boolean vary(List<ComparedRun> runs, String key) {
        return runs.stream().map(run -> run.setting(key)).distinct().count() > 1;
    }

    /** As in "os=linux, driver=bulk"; empty if there is no matrix. */
    public String describe(List<? extends @Nullable Object> values) {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> (columns.get(i).equals(CONFIGURATION) ? "" : columns.get(i) + "=")
                        + Objects.toString(values.get(i), ""))
                .filter(text -> !text.isEmpty())
                .collect(joining(", "));
    }

    /** As in "os=linux hotspot c2 tier 4 natural", for a row that begins with its cell. */
    public String describe(Line row) {
        return (describe(row.values()) + " " + groupOf(row)).strip();
    }

    /** As in "hotspot c2 tier 4 natural", of as many of these columns as a row has. */
    public static String groupOf(Line row) {
        return Stream.of(
                        "program",
                        "runtime",
                        "compiler",
                        row.find("tier_name") == null ? "tier" : "tier_name",
                        "regime")
                .filter(column -> row.find(column) != null)
                .map(column -> (column.equals("tier") ? "tier " : "") + row.text(column))
                .collect(joining(" "));
    }
}
