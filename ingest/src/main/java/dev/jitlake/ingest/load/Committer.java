package dev.jitlake.ingest.load;

import dev.jitlake.ingest.catalog.FileEntry;
import dev.jitlake.ingest.plan.KeyIndex;
import dev.jitlake.lake.CommitLoop;
import dev.jitlake.lake.Lake;
import dev.jitlake.lake.log.Commit;
import dev.jitlake.lake.log.Snapshot;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.schemas.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Publishes the batches of one ingest, one at a time, beside any other writers. */
public final class Committer {
    /** Rewrites parts, on threads or on a cluster. */
    public interface Rewriter {
        List<Removal.Outcome> rewrite(List<Part> parts, Removal removal);
    }

    private final Lake lake;
    private final Rewriter rewriter;
    private final Consumer<Batch.Written> committed;
    private final Set<String> foreignNames = new HashSet<>();
    private final List<FileEntry> foreignInRuns = new ArrayList<>();

    private final Set<String> relabelledRuns = new HashSet<>();

    private boolean tombstonesChanged;
    private Snapshot snapshot;
    private Set<String> liveRuns;
    private volatile boolean conflicted;

    /** @param planned the snapshot that the ingest was planned on */
    public Committer(Lake lake, Snapshot planned, Rewriter rewriter, Consumer<Batch.Written> committed) {
        this.lake = lake;
        this.rewriter = rewriter;
        this.committed = committed;
        this.snapshot = planned;
        this.liveRuns = planned.runs(Table.RUNS);
    }

    /** Whether a batch lost to another writer, so that the rest must be planned again. */
    public boolean conflicted() {
        return conflicted;
    }

    public void commit(Batch.Written batch) {
        if (batch.changes().isEmpty() || commit(batch.parts(), batch.changes())) {
            committed.accept(batch);
        } else {
            conflicted = true;
        }
    }

    /**
     * Commits the parts or deletes them.
     *
     * @return false if another writer has touched the same files or runs since the plan was made
     */
    private synchronized boolean commit(List<Part> parts, Changes changes) {
        Commit commit = CommitLoop.run(lake, snapshot, parts, (latest, others) -> {
            catchUp(latest, others);
            return conflicts(changes) ? null : commitOf(parts, changes);
        });
        if (commit != null) {
            snapshot = snapshot.after(List.of(commit));
            liveRuns.removeAll(changes.removedRuns);
            liveRuns.addAll(changes.addedRuns);
        }
        return commit != null;
    }

    private void catchUp(Snapshot latest, List<Commit> commits) {
        if (commits.isEmpty()) {
            return;
        }
        for (Commit commit : commits) {
            switch (commit.operation()) {
                case Commit.COMPACT, Commit.VACUUM -> {} // They change no row.
                case Commit.DROP, Commit.RESTORE -> tombstonesChanged = true;
                case Commit.LABEL -> commit.add().forEach(part -> relabelledRuns.addAll(part.runs()));
                default -> {
                    for (Part part : commit.add()) {
                        if (part.table() == Table.FILES) {
                            lake.read(part, row -> noteForeign(FileEntry.of(row)));
                        }
                    }
                }
            }
        }
        snapshot = latest;
        liveRuns = snapshot.runs(Table.RUNS);
    }

    private void noteForeign(FileEntry entry) {
        foreignNames.add(entry.name());
        if (entry.runId() != null) {
            foreignInRuns.add(entry);
        }
    }

    private boolean conflicts(Changes changes) {
        if (tombstonesChanged || !Collections.disjoint(relabelledRuns, changes.removedRuns)) {
            return true;
        }
        for (String run : changes.addedRuns) {
            if (liveRuns.contains(run) && !changes.removedRuns.contains(run)) {
                return true;
            }
        }
        for (FileEntry ours : changes.addedFiles) {
            if (foreignNames.contains(ours.name())) {
                return true;
            }
        }
        if (!foreignInRuns.isEmpty()) {
            // A log and its recording, each brought by another writer, must not become two runs.
            KeyIndex ours = new KeyIndex(changes.addedFiles.stream()
                    .filter(entry -> entry.runId() != null)
                    .map(entry -> entry.keyed(false))
                    .toList());
            if (foreignInRuns.stream().anyMatch(theirs -> ours.shortlists(theirs.keyed(false)))) {
                return true;
            }
        }
        return !liveRuns.containsAll(changes.removedRuns);
    }

    private Commit commitOf(List<Part> parts, Changes changes) {
        List<Part> added = new ArrayList<>();
        List<String> removed = new ArrayList<>();
        Removal removal = new Removal(changes.removedRuns, changes.retiredFiles);
        List<Part> suspects =
                snapshot.parts().stream().filter(removal::mayTouch).toList();
        for (Removal.Outcome outcome : rewriter.rewrite(suspects, removal)) {
            removed.addAll(outcome.removed());
            added.addAll(outcome.rest());
        }
        added.addAll(parts);
        return new Commit("ingest", Instant.now(), added, removed);
    }
}
