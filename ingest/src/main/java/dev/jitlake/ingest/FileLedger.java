package dev.jitlake.ingest;

import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.schemas.FileStatus;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes down, as rows of {@code files}, what became of each name of a candidate. */
final class FileLedger {
    private final Group group;
    private final Session session;
    private final Changes changes;

    FileLedger(Group group, Session session, Changes changes) {
        this.group = group;
        this.session = session;
        this.changes = changes;
    }

    /** The content is in a stored run, which stays. */
    void stays(Candidate candidate) {
        FileEntry stored = Objects.requireNonNull(candidate.stored);
        String runId = Objects.requireNonNull(stored.runId());
        for (Trace arrival : candidate.arrivals) {
            if (arrival.source().name().equals(stored.name())) {
                // Only the time stamp has changed; note the new one, so that the file is not opened again.
                FileEntry touched = entry(runId, arrival, stored.row().status, stored.row().message);
                touched.row().readWith = stored.row().readWith;
                changes.retiredFiles.add(stored.key());
                changes.addedFiles.add(touched);
                session.tally.unchanged(touched.name(), touched);
            } else {
                duplicate(arrival, runId, "a copy of " + stored.name(), session.catalog.labels(runId));
            }
        }
        for (Candidate other : candidate.beaten) {
            for (Trace arrival : other.arrivals) {
                duplicate(arrival, runId, holdsNoMore(stored.name()), session.catalog.labels(runId));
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
            changes.result(FileEntry.of(arrival, FileStatus.SKIPPED, message).retried(), session.catalog);
        }
    }

    /** The content was just read into a run. */
    void joins(Candidate candidate, String runId, Map<String, String> labels) {
        Trace trace = Objects.requireNonNull(candidate.trace);
        String name = trace.source().name();
        String conflict = candidate.stored == null
                ? Labels.notApplied(trace.source().setting().labels(), labels)
                : null;
        if (conflict != null) {
            trace.remark(conflict);
        }
        FileEntry owner = entry(runId, trace, trace.isPartial() ? FileStatus.PARTIAL : FileStatus.OK, trace.message());
        owner.row().readWith = trace.dependsOnSizes() ? session.options.sizeSources() : trace.readWith();
        if (candidate.arrivals.isEmpty()) {
            changes.addedFiles.add(owner);
        } else {
            changes.result(owner, session.catalog);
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
            session.tally.note(trace.source().name() + ": " + remark);
        }
        String conflict = Labels.notApplied(trace.source().setting().labels(), labels);
        if (conflict != null) {
            session.tally.note(trace.source().name() + ": " + why + "; " + conflict);
        }
        changes.result(
                entry(runId, trace, FileStatus.DUPLICATE, conflict == null ? why : why + "; " + conflict),
                session.catalog);
    }

    private static String holdsNoMore(String name) {
        return "from the same process as " + name + ", and holds no more than that";
    }

    private static FileEntry entry(String runId, Trace trace, FileStatus status, @Nullable String message) {
        try {
            return FileEntry.read(runId, trace, status, message);
        } catch (IOException e) {
            throw new IllegalStateException("a trace is hashed before it is entered", e);
        }
    }
}
