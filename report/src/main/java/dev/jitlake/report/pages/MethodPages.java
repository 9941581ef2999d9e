package dev.jitlake.report.pages;

import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.story.Story;
import dev.jitlake.jobs.tree.TreeBatch.Compilation;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/**
 * Chooses the pages and trees of a report. While the overview is being made, another thread packs a page for every method
 * and then the trees, run by run and the hottest first, until their share of the room is full. The rest of the room is for
 * whatever the overview's links then lead to.
 */
public final class MethodPages implements AutoCloseable {
    /** About the most bytes that pages and trees add to a report. */
    public static final long ROOM = 20_000_000;

    /** How full the room may be after each step. The linked trees come last, and may fill it. */
    private static final double AFTER_PAGES = 0.45;

    private static final double AFTER_TREES = 0.8;
    private static final double AFTER_LINKED_PAGES = 0.9;

    /** Each run costs some queries, however small it is. So many get pages in turn, and as many for their links. */
    private static final int MOST_RUNS = 32;

    private final Analysis analysis;
    private final long room;
    private final Packs packs;
    private final CompletableFuture<Void> hottest;
    private volatile boolean isClosed;

    /** Begins to pack. */
    public MethodPages(Analysis analysis, long room) {
        this.analysis = analysis;
        this.room = room;
        this.packs = new Packs(analysis);
        Analysis twin = analysis.twin();
        this.hottest = CompletableFuture.runAsync(() -> packHottest(twin), task -> new Thread(task, "pages").start());
    }

    private void packHottest(Analysis twin) {
        try (twin) {
            Set<Compilation> trees = new LinkedHashSet<>();
            for (Story.Run run : packs.runs().stream().limit(MOST_RUNS).toList()) {
                trees.addAll(packs.addStories(twin, run, null, () -> hasRoom(AFTER_PAGES)));
            }
            packs.addTrees(twin, trees, () -> hasRoom(AFTER_TREES));
        }
    }

    /** The values of the templates in {@code pages/}. Ask once, after the report has made its last link. */
    public Map<String, Object> finish(MethodLinks links) {
        try {
            hottest.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
        Set<Compilation> trees = new LinkedHashSet<>(links.compilations());
        if (packs.pagesLeftOut() > 0 || !hasRoom(AFTER_TREES)) {
            Map<String, Set<Long>> linked = links.methods(
                    analysis, packs.runs().stream().map(Story.Run::id).toList());
            List<Story.Run> runs = packs.runs().stream()
                    .filter(run -> linked.containsKey(run.id()))
                    .limit(MOST_RUNS)
                    .toList();
            for (Story.Run run : runs) {
                trees.addAll(packs.addStories(analysis, run, linked.get(run.id()), () -> hasRoom(AFTER_LINKED_PAGES)));
            }
        }
        packs.addMergedTrees(links.comparisons(), () -> hasRoom(1));
        packs.addTrees(analysis, trees, () -> hasRoom(1));
        return packs.values(links);
    }

    private boolean hasRoom(double share) {
        return !isClosed && packs.bytes() < share * room;
    }

    /** Ends the other thread, which must not outlive the analysis. */
    @Override
    public void close() {
        isClosed = true;
        // If it failed, either finish has said so or the report has failed for a reason of its own.
        hottest.exceptionally(failure -> null).join();
    }
}
