package dev.jitlake.report.pages;

import static dev.jitlake.jobs.output.Text.count;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import dev.jitlake.jobs.result.Result.Line;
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
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Packs a page for every method, and then the trees, while there is room. Runs come in the order of {@link Stories#runs}
 * and their methods the most important first. What the report's links lead to is the last to be left out.
 */
public final class MethodPages {
    /** About the most bytes that pages and trees add to a report. */
    public static final long ROOM = 20_000_000;

    /** The shares of the room up to which any method gets a page, and up to which a linked one does. */
    private static final double FOR_ANY = 0.5;

    private static final double FOR_LINKED = 0.6;

    /** Each run costs some queries, however small it is. */
    private static final int MOST_RUNS = 64;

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

    private final Analysis analysis;
    private final MethodLinks links;
    private final long room;
    private final List<Story.Run> runs;
    private final Catalog catalog = new Catalog();
    private final StoryPack stories = new StoryPack(catalog);
    private final TreePack trees = new TreePack(catalog);
    private final List<Pack> packs =
            List.of(catalog.texts, catalog.methods, stories.index, stories.stories, trees.index, trees.trees);
    private final Map<String, List<String>> unknown = new HashMap<>();
    private final Set<Compilation> linkedTrees;
    private final Set<Compilation> otherTrees = new LinkedHashSet<>();

    private MethodPages(Analysis analysis, MethodLinks links, long room) {
        this.analysis = analysis;
        this.links = links;
        this.room = room;
        this.runs = Stories.runs(analysis);
        this.linkedTrees = new LinkedHashSet<>(links.compilations());
    }

    /** The values of the templates in {@code pages/}. Ask for them after the report has made its last link. */
    public static Map<String, Object> of(Analysis analysis, MethodLinks links, long room) {
        MethodPages pages = new MethodPages(analysis, links, room);
        pages.addStories();
        pages.addMergedTrees();
        return pages.values(pages.addTrees());
    }

    private void addStories() {
        Map<String, Set<Long>> linked =
                links.methods(analysis, runs.stream().map(Story.Run::id).toList());
        int visited = 0;
        for (Story.Run run : runs) {
            Set<Long> ids = linked.getOrDefault(run.id(), Set.of());
            boolean takesAny = hasRoom(FOR_ANY) && visited < MOST_RUNS / 2;
            if ((takesAny || !ids.isEmpty()) && hasRoom(FOR_LINKED) && visited++ < MOST_RUNS) {
                Stories.each(
                        analysis,
                        run,
                        takesAny ? null : ids,
                        ENTRIES_PER_SECTION,
                        story -> add(story, ids.contains(story.method().id())));
            }
        }
    }

    private void add(Story story, boolean isLinked) {
        if (hasRoom(isLinked ? FOR_LINKED : FOR_ANY)) {
            stories.add(story);
            unknown.putIfAbsent(story.run().id(), story.unknown());
            StoryPack.entries(story)
                    .map(Story.Entry::compileId)
                    .filter(Objects::nonNull)
                    .forEach(id -> (isLinked ? linkedTrees : otherTrees)
                            .add(new Compilation(story.run().id(), id)));
        }
    }

    private void addMergedTrees() {
        Map<Comparison, Integer> numbers = links.comparisons();
        Map<List<Object>, List<Comparison>> bySides = numbers.keySet().stream()
                .collect(groupingBy(one -> List.of(one.runs(), one.sides()), LinkedHashMap::new, toList()));
        for (List<Comparison> some : bySides.values()) {
            MergedBatch.each(
                    some.get(0).runs(),
                    some.get(0).sides(),
                    some.stream().map(Comparison::method).toList(),
                    found -> {
                        int pair = Objects.requireNonNull(numbers.get(some.get(found.index())));
                        trees.addMerged(pair, found.root(), found.tree().outline());
                        return hasRoom(1);
                    });
        }
    }

    /** Gives the number of those that the pages name and the report lacks. */
    private long addTrees() {
        List<Compilation> wanted = Stream.concat(linkedTrees.stream(), otherTrees.stream())
                .distinct()
                .toList();
        int before = trees.index.records();
        TreeBatch.each(analysis, wanted, tree -> {
            trees.add(tree);
            return hasRoom(1);
        });
        return (long) wanted.size() - (trees.index.records() - before);
    }

    private boolean hasRoom(double share) {
        return packs.stream().mapToLong(Pack::bytes).sum() < share * room;
    }

    private Map<String, Object> values(long treesLeftOut) {
        Line all = analysis.run(SqlJobs.resource(MethodPages.class, "methods"), Map.of())
                .lines()
                .get(0);
        long pagesLeftOut = all.integer("methods") - stories.index.records();
        Map<String, String> titles = runs.stream().collect(toMap(Story.Run::id, Story.Run::title));
        Pack corpus = new Pack("corpus");
        corpus.add(new Corpus(
                catalog.runs().stream()
                        .map(id -> new Run(
                                id,
                                Html.label(titles.getOrDefault(id, "run " + id)),
                                unknown.getOrDefault(id, List.of())))
                        .toList(),
                links.runSets(),
                analysis.selection().selectors(),
                links.comparisons().keySet().stream().map(Comparison::options).toList(),
                pagesLeftOut,
                treesLeftOut));
        String pages = pagesLeftOut == 0
                ? ""
                : "This report has pages for " + count(stories.index.records()) + " of "
                        + count(all.integer("methods"), "method") + ", in " + count(unknown.size()) + " of "
                        + count(runs.size(), "run") + ": those that it names, and the hottest. ";
        String lacking = treesLeftOut == 0 ? "" : "Its pages lack " + count(treesLeftOut, "tree") + ".";
        return Map.of(
                "packs",
                Stream.concat(Stream.of(corpus), packs.stream())
                        .map(Pack::finish)
                        .toList(),
                "leftOut",
                (pages + lacking).strip());
    }
}
