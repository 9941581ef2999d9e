package dev.jitlake.report.pages;

import static dev.jitlake.jobs.output.Text.count;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.sql.SqlJobs;
import dev.jitlake.jobs.story.Stories;
import dev.jitlake.jobs.story.Story;
import dev.jitlake.jobs.tree.MergedBatch;
import dev.jitlake.jobs.tree.TreeBatch;
import dev.jitlake.jobs.tree.TreeBatch.Compilation;
import dev.jitlake.report.html.Html;
import dev.jitlake.report.pages.MethodLinks.Comparison;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that a report holds on its methods. It takes each story and tree once, and knows what it lacks. */
final class Packs {
    private static final int ENTRIES_PER_SECTION = 40;

    private record Run(String id, String title, List<String> unknown) {}

    /** @param comparisons the options of {@code jitlake tree} for each merged tree */
    private record Corpus(
            List<Run> runs,
            List<List<String>> runSets,
            List<String> selectors,
            List<List<String>> comparisons,
            long pagesLeftOut,
            long treesLeftOut) {}

    private final List<String> selectors;
    private final List<Story.Run> runs;
    private final long methods;
    private final Catalog catalog = new Catalog();
    private final StoryPack stories = new StoryPack(catalog);
    private final TreePack trees = new TreePack(catalog);
    private final List<Pack> all =
            List.of(catalog.texts, catalog.methods, stories.index, stories.stories, trees.index, trees.trees);
    private final Map<String, List<String>> unknownByRun = new HashMap<>();
    private final Set<Compilation> wantedTrees = new HashSet<>();
    private final Set<Compilation> heldTrees = new HashSet<>();

    Packs(Analysis analysis) {
        selectors = analysis.selection().selectors();
        runs = Stories.runs(analysis);
        methods = analysis.run(SqlJobs.resource(Packs.class, "methods"), Map.of())
                .lines()
                .get(0)
                .integer("methods");
    }

    List<Story.Run> runs() {
        return runs;
    }

    /**
     * Adds the stories of a run's methods, and gives the compilations that they name.
     *
     * @param ids null for all
     */
    Set<Compilation> addStories(Analysis analysis, Story.Run run, @Nullable Set<Long> ids, BooleanSupplier hasRoom) {
        Set<Compilation> named = new LinkedHashSet<>();
        if (hasRoom.getAsBoolean()) {
            Stories.each(analysis, run, ids, ENTRIES_PER_SECTION, story -> {
                if (hasRoom.getAsBoolean()) {
                    stories.add(story);
                    unknownByRun.putIfAbsent(run.id(), story.unknown());
                    StoryPack.entries(story)
                            .map(Story.Entry::compileId)
                            .filter(Objects::nonNull)
                            .forEach(id -> named.add(new Compilation(run.id(), id)));
                }
            });
        }
        return named;
    }

    void addTrees(Analysis analysis, Set<Compilation> wanted, BooleanSupplier hasRoom) {
        wantedTrees.addAll(wanted);
        if (hasRoom.getAsBoolean()) {
            TreeBatch.each(
                    analysis,
                    wanted.stream().filter(one -> !heldTrees.contains(one)).toList(),
                    tree -> {
                        trees.add(tree);
                        heldTrees.add(new Compilation(
                                tree.root().text("run_id"), tree.root().integer("compile_id")));
                        return hasRoom.getAsBoolean();
                    });
        }
    }

    void addMergedTrees(Map<Comparison, Integer> numbers, BooleanSupplier hasRoom) {
        Map<List<Object>, List<Comparison>> bySides = numbers.keySet().stream()
                .collect(groupingBy(one -> List.of(one.runs(), one.sides()), LinkedHashMap::new, toList()));
        for (List<Comparison> some : bySides.values()) {
            List<MergedBatch.Wanted> wanted =
                    some.stream().map(Comparison::method).toList();
            MergedBatch.each(some.get(0).runs(), some.get(0).sides(), wanted, found -> {
                int pair = Objects.requireNonNull(numbers.get(some.get(found.index())));
                trees.addMerged(pair, found.root(), found.tree().outline());
                return hasRoom.getAsBoolean();
            });
        }
    }

    long bytes() {
        return all.stream().mapToLong(Pack::bytes).sum();
    }

    long pagesLeftOut() {
        return methods - stories.index.records();
    }

    Map<String, Object> values(MethodLinks links) {
        int treesLeftOut = wantedTrees.size() - heldTrees.size();
        Map<String, String> titles = runs.stream().collect(toMap(Story.Run::id, Story.Run::title));
        Pack corpus = new Pack("corpus");
        corpus.add(new Corpus(
                catalog.runs().stream()
                        .map(id -> new Run(
                                id,
                                Html.label(titles.getOrDefault(id, "") + " (run " + id + ")"),
                                unknownByRun.getOrDefault(id, List.of())))
                        .toList(),
                links.runSets(),
                selectors,
                links.comparisons().keySet().stream().map(Comparison::options).toList(),
                pagesLeftOut(),
                treesLeftOut));
        String pages = pagesLeftOut() == 0
                ? ""
                : "This report has pages for " + count(stories.index.records()) + " of " + count(methods, "method")
                        + ", in " + count(unknownByRun.size()) + " of " + count(runs.size(), "run") + ". ";
        String lacking = treesLeftOut == 0 ? "" : "The pages lack " + count(treesLeftOut, "tree") + ".";
        return Map.of(
                "packs",
                Stream.concat(Stream.of(corpus), all.stream()).map(Pack::finish).toList(),
                "leftOut",
                (pages + lacking).strip());
    }
}
