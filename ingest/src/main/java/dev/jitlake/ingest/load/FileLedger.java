package dev.jitlake.ingest.load;

import dev.jitlake.ingest.catalog.FileEntry;
import dev.jitlake.ingest.catalog.RunLabels;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.schemas.FileStatus;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Writes down, as rows of {@code files}, what became of each name of a candidate. */
final class FileLedger {
    private final Group group;
    private final String sizeSources;
    private final Batch batch;
    private final Changes changes;

    FileLedger(Group group, String sizeSources, Batch batch) {
        this.group = group;
        this.sizeSources = sizeSources;
        this.batch = batch;
        this.changes = batch.changes();
    }

    /** The content is in a stored run, which stays. */
    void stays(Candidate candidate) {
        FileEntry stored = Objects.requireNonNull(candidate.stored);
        String runId = Objects.requireNonNull(stored.runId());
        for (Trace arrival : candidate.arrivals) {
            if (arrival.source().name().equals(stored.name())) {
                // Only the time stamp has changed; note the new one, so that the file is not opened again.
                FileEntry touched = FileEntry.read(runId, arrival, stored.row().status, stored.row().message);
                touched.row().readWith = stored.row().readWith;
                changes.retiredFiles.add(stored.key());
                changes.addedFiles.add(touched);
                changes.unchanged.add(touched);
            } else {
                duplicate(
                        arrival,
                        runId,
                        "a copy of " + stored.name(),
                        group.run(runId).labels());
            }
        }
        for (Candidate other : candidate.beaten) {
            for (Trace arrival : other.arrivals) {
                duplicate(
                        arrival,
                        runId,
                        holdsNoMore(stored.name()),
                        group.run(runId).labels());
            }
        }
    }

    /**
     * The content belongs to a stored run that cannot be read again.
     *
     * @param isGone whether the stored file is what is missing, and not its sizes
     */
    void waits(Candidate candidate, FileEntry missing, boolean isGone) {
        String message = "it may belong to run " + missing.runId() + ", whose file " + missing.name()
                + (isGone ? " can no longer be read" : " was read with IL sizes that are not at hand")
                + "; the stored run stays. Ingest both files together" + (isGone ? "" : ", with those sizes,")
                + " to merge them";
        List<Trace> arrivals = new ArrayList<>(candidate.arrivals);
        candidate.beaten.forEach(other -> arrivals.addAll(other.arrivals));
        for (Trace arrival : arrivals) {
            batch.enter(FileEntry.of(arrival, FileStatus.SKIPPED, message).retried());
        }
    }

    /** The content was just read into a run. */
    void joins(Candidate candidate, String runId, Map<String, String> labels) {
        Trace trace = Objects.requireNonNull(candidate.trace);
        String name = trace.source().name();
        String conflict = candidate.stored == null
                ? RunLabels.notApplied(trace.source().setting().labels(), labels)
                : null;
        if (conflict != null) {
            trace.remark(conflict);
        }
        FileEntry owner =
                FileEntry.read(runId, trace, trace.isPartial() ? FileStatus.PARTIAL : FileStatus.OK, trace.message());
        owner.row().readWith = trace.dependsOnSizes() ? sizeSources : trace.readWith();
        if (candidate.arrivals.isEmpty()) {
            changes.addedFiles.add(owner);
        } else {
            batch.enter(owner);
        }
        Set<String> entered = new HashSet<>(Set.of(name));
        for (Trace copy : candidate.arrivals) {
            if (entered.add(copy.source().name())) {
                duplicate(copy, runId, "a copy of " + name, labels);
            }
        }
        for (Candidate other : candidate.beaten) {
            for (Trace arrival : other.arrivals) {
                entered.add(arrival.source().name());
                duplicate(arrival, runId, holdsNoMore(name), labels);
            }
        }
        carryOver(candidate, owner, entered);
        candidate.beaten.forEach(other -> carryOver(other, owner, entered));
    }

    /** Moves the entries of a stored file and of its duplicates to the run that replaces theirs. */
    private void carryOver(Candidate candidate, FileEntry owner, Set<String> entered) {
        FileEntry stored = candidate.stored;
        if (stored == null) {
            return;
        }
        for (FileEntry old : group.ofRun(stored.runId())) {
            if (Objects.equals(old.row().identity, stored.row().identity)) {
                changes.retiredFiles.add(old.key());
                if (entered.add(old.name())) {
                    boolean same = Objects.equals(old.row().contentHash, owner.row().contentHash);
                    changes.addedFiles.add(old.asDuplicate(
                            owner.runId(), same ? "a copy of " + owner.name() : holdsNoMore(owner.name())));
                }
            }
        }
    }

    private void duplicate(Trace trace, String runId, String cause, Map<String, String> labels) {
        String remark = trace.probe().remark();
        String why = remark == null ? cause : cause + "; " + remark;
        if (remark != null) {
            changes.notes.add(trace.source().name() + ": " + remark);
        }
        String conflict = RunLabels.notApplied(trace.source().setting().labels(), labels);
        if (conflict != null) {
            changes.notes.add(trace.source().name() + ": " + why + "; " + conflict);
        }
        batch.enter(FileEntry.read(runId, trace, FileStatus.DUPLICATE, conflict == null ? why : why + "; " + conflict));
    }

    private static String holdsNoMore(String name) {
        return "from the same process as " + name + ", and holds no more than that";
    }
}
