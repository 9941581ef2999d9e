package dev.jitlake.jobs.whatif;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.jitlake.jobs.cost.Prices;
import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.result.Rows;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.sql.SqlJobs;
import dev.jitlake.jobs.views.RunSetup;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The lake as a replay reads it. */
record Corpus(Analysis analysis, String regime) {
    List<Run> selectedRuns() {
        List<Run> runs = new ArrayList<>();
        Map<String, RunSetup> setups = analysis.setups().stream().collect(toMap(RunSetup::id, setup -> setup));
        read(
                studied("runs", Map.of()),
                line -> runs.add(Run.of(line, Objects.requireNonNull(setups.get(line.text("run_id"))))));
        return runs;
    }

    /** @param selected the {@link #selectedRuns}, which are all unless some were chosen */
    List<Run> allRuns(List<Run> selected) {
        return analysis.selection().selectors().isEmpty() ? selected : analysis.overRuns(null, this::selectedRuns);
    }

    /** Which of the selected runs and compilations a replay leaves out. */
    List<Note> notes() {
        Result leftOut = studied("left-out", Map.of());
        List<Note> notes = new ArrayList<>();
        leftOut.lines().forEach(line -> notes.add(Note.of("no-log", line.text("note"))));
        // Builds are never pooled here, and each row says what it adds up.
        leftOut.notes().stream()
                .filter(note -> !Set.of("versions", "programs").contains(note.code()))
                .forEach(notes::add);
        return notes;
    }

    List<List<Prices>> prices(List<List<Run>> sets, String compiler) {
        return analysis.overRunSets(ids(sets), () -> Prices.in(analysis, regime, compiler, ids(sets)));
    }

    /** For each set of runs, about how many objects its methods and bodies make at most. */
    long[] librarySizes(List<List<Run>> sets, String compiler) {
        long[] sizes = new long[sets.size()];
        read(
                sets,
                studied("library-size", Map.of("compiler", compiler)),
                line -> sizes[set(line)] = line.integer("held"));
        return sizes;
    }

    /** For each set of runs, the methods in the trees of a compiler. */
    List<Map<Long, Method>> methods(List<List<Run>> sets, String compiler) {
        List<Map<Long, Method>> methods = eachOf(sets, HashMap::new);
        read(
                sets,
                studied("methods", Map.of("compiler", compiler)),
                line -> methods.get(set(line)).put(line.integer("method_id"), new Method(line)));
        return methods;
    }

    /** For each set of runs, the root of one compilation of each method that it compiled. */
    List<List<Site>> bodies(List<List<Run>> sets, String compiler, List<Map<Long, Method>> methods) {
        List<List<Site>> roots = eachOf(sets, ArrayList::new);
        readTrees(sets, studied("bodies", Map.of("compiler", compiler)), methods, first -> {
            Site root = new Site(
                    callee(first, methods.get(set(first))),
                    (int) first.integer("callee_bytes"),
                    Site.count(first, "parse_nodes"));
            roots.get(set(first)).add(root);
            return root;
        });
        return roots;
    }

    /** Passes on each run's compilations, in order, with roots that are unnamed and have no calls. */
    void forEachCompilation(List<Run> all, BiConsumer<Run, Compilation> receiver) {
        all.stream()
                .collect(groupingBy(Run::compiler, TreeMap::new, toList()))
                .forEach((compiler, runs) ->
                        read(apart(runs), studied("compilations", Map.of("compiler", compiler)), line -> {
                            Run run = runs.get(set(line));
                            receiver.accept(run, Compilation.of(line, Method.UNNAMED, run));
                        }));
    }

    /**
     * Each run's compilations with their trees, in order. Among C2's are those of other compilers that it may ask about.
     *
     * @param runs of one compiler
     * @param methods those of each run
     */
    List<List<Compilation>> trees(List<Run> runs, List<Map<Long, Method>> methods) {
        String compiler = runs.get(0).compiler();
        List<List<Compilation>> compilations = eachOf(runs, ArrayList::new);
        List<Map<Long, Site>> roots = eachOf(runs, HashMap::new);
        read(apart(runs), studied("compilations", Map.of("compiler", compiler)), line -> {
            int at = set(line);
            Method method = methods.get(at).getOrDefault(line.integer("method_id"), Method.UNNAMED);
            Compilation compilation = Compilation.of(line, method, runs.get(at));
            compilations.get(at).add(compilation);
            roots.get(at).put(compilation.id(), compilation.root());
        });
        if (compiler.equals("c2")) {
            read(apart(runs), studied("other-code", Map.of()), line -> {
                Method method = methods.get(set(line)).get(line.integer("method_id"));
                if (method != null) {
                    compilations.get(set(line)).add(Compilation.ofOtherCompiler(line, method));
                }
            });
            compilations.forEach(ofRun -> ofRun.sort(Compilation.ORDER));
        }
        readTrees(
                apart(runs),
                studied("sites", Map.of("compiler", compiler)),
                methods,
                first -> roots.get(set(first)).getOrDefault(first.integer("tree"), new Site(Method.UNNAMED, 0, 0)));
        return compilations;
    }

    /** @param rootOf gives a tree's root from its first row */
    private void readTrees(
            List<List<Run>> sets, Result answer, List<Map<Long, Method>> methods, Function<Line, Site> rootOf) {
        List<Site> byOrdinal = new ArrayList<>();
        long[] setAndTree = {-1, 0};
        read(sets, answer, line -> {
            if (set(line) != setAndTree[0] || line.integer("tree") != setAndTree[1]) {
                setAndTree[0] = set(line);
                setAndTree[1] = line.integer("tree");
                byOrdinal.clear();
                byOrdinal.add(rootOf.apply(line));
            }
            if (line.integer("ordinal") > 0) {
                Site site = new Site(callee(line, methods.get(set(line))), line);
                // A decision whose place the log does not give counts as the root's.
                int parent = line.has("parent_ordinal") ? (int) line.integer("parent_ordinal") : 0;
                boolean isPlaced =
                        parent < byOrdinal.size() && byOrdinal.get(parent).isInlined();
                byOrdinal.get(isPlaced ? parent : 0).add(site);
                byOrdinal.add(site);
            }
        });
    }

    private static Method callee(Line line, Map<Long, Method> methods) {
        return line.has("callee_id") ? methods.getOrDefault(line.integer("callee_id"), Method.UNNAMED) : Method.UNNAMED;
    }

    private void read(List<List<Run>> sets, Result answer, Consumer<Line> reader) {
        if (!sets.stream().allMatch(List::isEmpty)) {
            analysis.overRunSets(ids(sets), () -> {
                read(answer, reader);
                return sets;
            });
        }
    }

    private static void read(Result answer, Consumer<Line> reader) {
        try (Rows rows = answer.rows()) {
            for (List<@Nullable Object> row = rows.next(); row != null; row = rows.next()) {
                reader.accept(new Line(rows.columns(), row));
            }
        }
    }

    private Result studied(String query, Map<String, String> parameters) {
        Map<String, String> all = new HashMap<>(parameters);
        all.put("regime", regime);
        return analysis.stream(SqlJobs.resource(Corpus.class, query), all);
    }

    private static int set(Line line) {
        return (int) line.integer("run_set");
    }

    private static List<Set<String>> ids(List<List<Run>> sets) {
        return sets.stream()
                .map(runs -> runs.stream().map(Run::id).collect(toSet()))
                .toList();
    }

    private static List<List<Run>> apart(List<Run> runs) {
        return runs.stream().map(List::of).toList();
    }

    private static <T> List<T> eachOf(List<?> items, Supplier<T> make) {
        return Stream.generate(make).limit(items.size()).toList();
    }
}
