package dev.jitlake.lake;

import dev.jitlake.lake.log.Commit;
import dev.jitlake.lake.log.CommitUnknownException;
import dev.jitlake.lake.log.Snapshot;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.schemas.JitlakeException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How every writer commits beside the others: read their commits, fit the change to them, and try the next number. */
public final class CommitLoop {
    /** What a writer wants to commit. */
    public interface Change {
        /**
         * The commit to publish after a snapshot, or null if the change no longer holds. Parts that it writes for this
         * try are deleted if the try fails.
         *
         * @param others the commits that led to the snapshot since the last call
         */
        @Nullable
        Commit on(Snapshot latest, List<Commit> others);
    }

    private CommitLoop() {}

    /**
     * Returns the published commit, or null if the change must be planned again.
     *
     * @param written the change's new parts, which are deleted unless they may be live
     */
    public static @Nullable Commit run(Lake lake, Snapshot planned, List<Part> written, Change change) {
        Set<Part> uncommitted = new HashSet<>(written);
        Set<String> vacuumed = new HashSet<>();
        try {
            for (Snapshot base = planned; ; ) {
                List<Commit> others = lake.commitsAfter(base);
                base = base.after(others);
                others.forEach(other -> vacuumed.addAll(other.remove()));
                Commit commit = change.on(base, others);
                if (commit == null) {
                    return null;
                }
                uncommitted.addAll(commit.add());
                if (!Collections.disjoint(
                        vacuumed, commit.add().stream().map(Part::path).toList())) {
                    return null;
                } else if (tryOnce(lake, base, commit)) {
                    uncommitted.clear();
                    return commit;
                }
                List<Part> ofThisTry = new ArrayList<>(commit.add());
                ofThisTry.removeAll(new HashSet<>(written));
                lake.discard(ofThisTry);
            }
        } catch (CommitUnknownException | Error e) {
            uncommitted.clear(); // The heap, for one, may run out after the publishing.
            throw e;
        } finally {
            lake.discard(uncommitted);
        }
    }

    private static boolean tryOnce(Lake lake, Snapshot base, Commit commit) {
        if (Widening.isDueBefore(lake, commit, base)) {
            Widening.run(lake, Set.copyOf(commit.remove()));
            return false;
        }
        // On a full disk a vacuum cannot first say in the log that it takes a writer's parts for abandoned.
        Part gone = commit.add().stream()
                .filter(part -> !lake.folders().exists(lake.folders().find(part)))
                .findFirst()
                .orElse(null);
        if (gone == null && lake.tryCommit(base, commit)) {
            return true;
        } else if (lake.log().has(base.version() + 1)) {
            return false;
        }
        throw new JitlakeException(
                gone == null
                        ? lake.location() + ": commit " + (base.version() + 1) + " can be neither written nor read"
                        : lake.location(gone) + ": the file was deleted before its commit, as by a vacuum with too"
                                + " short a grace; run the command again");
    }
}
