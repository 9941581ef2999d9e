package dev.jitlake.jobs.whatif;

import static java.util.stream.Collectors.toSet;

import dev.jitlake.jobs.Analysis;
import dev.jitlake.jobs.Answer;
import dev.jitlake.jobs.Jobs;
import dev.jitlake.jobs.Result;
import dev.jitlake.jobs.Result.Line;
import dev.jitlake.jobs.Rows;
import dev.jitlake.jobs.cost.Prices;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The lake as a replay reads it. */
record Corpus(Analysis analysis, String regime) {
    List<Run> selectedRuns() {
        List<Run> runs = new ArrayList<>();
        read(studied("runs", Map.of()), line -> runs.add(Run.of(line)));
        return runs;
    }

    List<Run> allRuns() {
        return analysis.selection().selectors().isEmpty()
                ? selectedRuns()
                : analysis.overRuns(null, this::selectedRuns);
    }

    /** Which of the selected runs and compilations a replay leaves out. */
    List<String> notes() {
        Result leftOut = studied("left-out", Map.of()).result();
        List<String> notes = new ArrayList<>();
        leftOut.lines().forEach(line -> notes.add(line.text("note")));
        // Runs that differ in version or flags are never pooled here, which the other notes warn of.
        leftOut.notes().stream().filter(note -> !note.contains("--where")).forEach(notes::add);
        return notes;
    }

    List<Prices> prices(List<Run> runs) {
        return over(runs, () -> Prices.in(analysis, regime));
    }

    /** At most how many objects the methods and the bodies of these runs make. */
    long librarySize(List<Run> runs, String compiler) {
        return over(runs, () -> {
            long[] size = {0};
            read(studied("library-size", Map.of("compiler", compiler)), line -> size[0] = line.integer("held"));
            return size[0];
        });
    }

    Map<Long, Method> methods(List<Run> runs) {
        return over(runs, () -> {
            Map<Long, Method> methods = new HashMap<>();
            read(
                    analysis.run(Jobs.resource(Corpus.class, "methods"), Map.of()),
                    line -> methods.put(line.integer("method_id"), new Method(line)));
            return methods;
        });
    }

    /** The root of one compilation of each method that these runs compiled. */
    List<Site> bodies(List<Run> runs, String compiler, Map<Long, Method> methods) {
        List<Site> roots = new ArrayList<>();
        return over(runs, () -> {
            readTrees(studied("bodies", Map.of("compiler", compiler)), methods, first -> {
                Site root = new Site(callee(first, methods), (int) first.integer("callee_bytes"));
                roots.add(root);
                return root;
            });
            return roots;
        });
    }

    /** Passes on the runs' compilations by either compiler, in order, with roots that are unnamed and have no calls. */
    void forEachCompilation(List<Run> runs, BiConsumer<Run, Compilation> receiver) {
        Map<String, Run> byId = new HashMap<>();
        runs.forEach(run -> byId.put(run.id(), run));
        over(runs, () -> {
            read(studied("compilations", Map.of()), line -> {
                Run run = Objects.requireNonNull(byId.get(line.text("run_id")));
                receiver.accept(run, Compilation.of(line, Method.UNNAMED, run));
            });
            return runs;
        });
    }

    private List<Compilation> compilations(Run run, Map<Long, Method> methods) {
        List<Compilation> compilations = new ArrayList<>();
        return over(List.of(run), () -> {
            read(
                    studied("compilations", Map.of()),
                    line -> compilations.add(Compilation.of(
                            line, methods.getOrDefault(line.integer("method_id"), Method.UNNAMED), run)));
            return compilations;
        });
    }

    /** A run's compilations by either compiler, in order, with the trees of its own. */
    List<Compilation> trees(Run run, Map<Long, Method> methods) {
        List<Compilation> compilations = compilations(run, methods);
        Map<Long, Site> roots = new HashMap<>();
        compilations.forEach(compilation -> roots.put(compilation.id(), compilation.root()));
        return over(List.of(run), () -> {
            readTrees(
                    studied("sites", Map.of("compiler", run.compiler())),
                    methods,
                    first -> roots.getOrDefault(first.integer("tree"), new Site(Method.UNNAMED, 0)));
            return compilations;
        });
    }

    /** @param rootOf gives a tree's root from its first row */
    private static void readTrees(Answer answer, Map<Long, Method> methods, Function<Line, Site> rootOf) {
        List<Site> byOrdinal = new ArrayList<>();
        long[] tree = {0};
        read(answer, line -> {
            if (byOrdinal.isEmpty() || line.integer("tree") != tree[0]) {
                tree[0] = line.integer("tree");
                byOrdinal.clear();
                byOrdinal.add(rootOf.apply(line));
            }
            if (line.integer("ordinal") > 0) {
                Site site = new Site(callee(line, methods), line);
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

    private static void read(Answer answer, Consumer<Line> reader) {
        try (Rows rows = answer.rows()) {
            for (List<@Nullable Object> row = rows.next(); row != null; row = rows.next()) {
                reader.accept(new Line(rows.columns(), row));
            }
        }
    }

    private Answer studied(String query, Map<String, String> parameters) {
        Map<String, String> all = new HashMap<>(parameters);
        all.put("regime", regime);
        return analysis.run(Jobs.resource(Corpus.class, query), all);
    }

    private <T> T over(Collection<Run> runs, Supplier<T> work) {
        Set<String> ids = runs.stream().map(Run::id).collect(toSet());
        return analysis.overRuns(ids, work);
    }
}
