package dev.jitlake.lake.log;

import dev.jitlake.lake.storage.PartFolders;
import dev.jitlake.lake.storage.Storage;
import dev.jitlake.schemas.JitlakeException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The numbered commits, which are kept for ever, and the checkpoints. A checkpoint is the one commit that would build
 * a snapshot from nothing. It only saves time: without it the commits give the same.
 */
public final class Log {
    public static final String COMMITS = "_log";
    public static final String CHECKPOINTS = "_checkpoints";
    static final int CHECKPOINT_INTERVAL = 50;

    private static final int CHECKPOINTS_KEPT = 2;
    private static final Pattern NUMBERED = Pattern.compile("[0-9]{8,18}\\.json");

    private final PartFolders folders;
    private final Storage storage;

    public Log(PartFolders folders) {
        this.folders = folders;
        this.storage = folders.storage();
    }

    public static String path(String folder, long version) {
        String digits = Long.toString(version);
        return folder + "/" + "0".repeat(Math.max(0, 8 - digits.length())) + digits + ".json";
    }

    public Snapshot latest() {
        Snapshot snapshot = checkpointUpTo(Long.MAX_VALUE);
        snapshot = snapshot.after(after(snapshot.version()));
        // Listing the log would take time in step with its length, so a gap is looked for in growing strides.
        long next = snapshot.version() + 1;
        for (long ahead = 1; ahead <= 2 * CHECKPOINT_INTERVAL; ahead *= 2) {
            if (has(next + ahead) && !has(next)) {
                throw missing(next);
            }
        }
        return snapshot;
    }

    /** Refuses a snapshot that a gap has cut off from later commits. It lists the log, and so misses none. */
    public void requireNoGapAfter(Snapshot latest) {
        if (versionsIn(COMMITS).higher(latest.version()) != null) {
            commit(latest.version() + 1);
        }
    }

    /** The snapshot of a commit that is known to have been published. */
    public Snapshot at(long version) {
        Snapshot start = checkpointUpTo(version);
        List<Commit> commits = new ArrayList<>();
        for (long next = start.version() + 1; next <= version; next++) {
            commits.add(commit(next));
        }
        return start.after(commits);
    }

    /** A commit that is known to have been published. */
    public Commit commit(long version) {
        Commit commit = read(COMMITS, version);
        if (commit == null) {
            throw missing(version);
        }
        return commit;
    }

    public boolean has(long version) {
        return folders.exists(path(COMMITS, version));
    }

    /**
     * Whether a snapshot is of format 2 or later. Until then an earlier version may use the lake, and needs every part
     * in its table's folder.
     */
    public boolean isMirrored(Snapshot snapshot) {
        byte[] last = bytes(COMMITS, snapshot.version());
        return last != null
                && CommitJson.read(last, storage.location(path(COMMITS, snapshot.version())))
                                .format()
                        >= 2;
    }

    public List<Commit> after(long version) {
        List<Commit> commits = new ArrayList<>();
        while (true) {
            Commit next = read(COMMITS, version + commits.size() + 1);
            if (next == null) {
                return commits;
            }
            commits.add(next);
        }
    }

    public boolean tryAppend(Snapshot base, Commit commit) {
        long version = base.version() + 1;
        try {
            if (!publish(path(COMMITS, version), CommitJson.write(commit))) {
                return false;
            }
        } catch (IOException e) {
            throw storage.failure("write to", e);
        }
        if (version % CHECKPOINT_INTERVAL == 0) {
            writeCheckpoint(base.after(List.of(commit)), commit);
        }
        return true;
    }

    private boolean publish(String path, byte[] content) throws IOException {
        boolean published;
        try {
            published = storage.publish(path, content);
        } catch (IOException e) {
            try {
                if (!Arrays.equals(content, storage.readIfPresent(path))) {
                    throw storage.failure("write to", e);
                }
            } catch (IOException again) {
                e.addSuppressed(again);
            }
            throw new CommitUnknownException(storage.location(path), e);
        }
        try {
            // A store's client that lost the answer tries again, and then finds the name taken by its own first try.
            return published || Arrays.equals(content, storage.readIfPresent(path));
        } catch (IOException e) {
            throw new CommitUnknownException(storage.location(path), e);
        }
    }

    private void writeCheckpoint(Snapshot snapshot, Commit last) {
        Commit whole =
                new Commit("checkpoint", last.at(), snapshot.parts(), List.of(), snapshot.tags(), snapshot.horizon());
        try {
            storage.publish(path(CHECKPOINTS, snapshot.version()), CommitJson.write(whole));
            NavigableSet<Long> versions = versionsIn(CHECKPOINTS);
            while (versions.size() > CHECKPOINTS_KEPT) {
                storage.delete(path(CHECKPOINTS, versions.first()));
                versions.remove(versions.first());
            }
        } catch (IOException | RuntimeException e) {
            // The commit is published, and its writer must hear so. A later one writes the next checkpoint.
        }
    }

    private Snapshot checkpointUpTo(long version) {
        for (long candidate : versionsIn(CHECKPOINTS).headSet(version, true).descendingSet()) {
            try {
                Snapshot snapshot = checkpoint(candidate);
                if (snapshot != null) {
                    return snapshot;
                }
            } catch (NewerLakeException e) {
                throw e;
            } catch (JitlakeException e) {
                // The commits say the same, and verify reports the damage.
            }
        }
        return Snapshot.EMPTY;
    }

    /** Null if it has been deleted, as happens to all but the newest. */
    public @Nullable Snapshot checkpoint(long version) {
        Commit whole = read(CHECKPOINTS, version);
        return whole == null ? null : new Snapshot(version, List.copyOf(whole.add()), whole.tags(), whole.horizon());
    }

    public NavigableSet<Long> versionsIn(String folder) {
        NavigableSet<Long> versions = new TreeSet<>();
        for (String name : folders.names(folder)) {
            if (NUMBERED.matcher(name).matches()) {
                versions.add(Long.parseLong(name.substring(0, name.indexOf('.'))));
            }
        }
        return versions;
    }

    private @Nullable Commit read(String folder, long version) {
        byte[] content = bytes(folder, version);
        return content == null
                ? null
                : CommitJson.read(content, storage.location(path(folder, version)))
                        .commit();
    }

    private byte @Nullable [] bytes(String folder, long version) {
        try {
            return storage.readIfPresent(path(folder, version));
        } catch (IOException e) {
            throw storage.failure("read", e);
        }
    }

    private JitlakeException missing(long version) {
        return new JitlakeException(storage.location(path(COMMITS, version))
                + ": the commit is missing, though later ones exist; restore it from a backup");
    }
}
