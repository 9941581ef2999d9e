package dev.jitlake.lake;

import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.Table;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A lake: Parquet files under one folder per table, and the log that says which of them are live. */
public final class Lake {
    /** The version of the layout that this code writes, and the newest that it reads. */
    public static final int FORMAT = 1;

    private final Storage storage;
    private final Log log;
    private final @Nullable Snapshot pinned;

    public Lake(Storage storage) {
        this(storage, null);
    }

    private Lake(Storage storage, @Nullable Snapshot pinned) {
        this.storage = storage;
        this.log = new Log(this, storage);
        this.pinned = pinned;
    }

    /** The lake in a local folder, which comes into being with the first commit. */
    public static Lake at(Path folder) {
        return new Lake(Storage.local(folder));
    }

    /** Whether anything was ever committed here; false also if that cannot be found out. */
    public boolean exists() {
        try {
            return storage.readIfPresent(Log.path(Log.COMMITS, 1)) != null;
        } catch (IOException e) {
            return false;
        }
    }

    public String location() {
        return storage.location("");
    }

    /** Where an engine finds a part. */
    public String location(Part part) {
        return storage.location(part.path());
    }

    /** The latest snapshot, or that of {@link #asOf}; version 0 if nothing was ever committed. */
    public Snapshot snapshot() {
        return pinned != null ? pinned : log.latest();
    }

    /** This lake as it was at a commit, named by its number or by a tag. It cannot be written to. */
    public Lake asOf(String commitOrTag) {
        return new Lake(storage, history().find(commitOrTag));
    }

    /** The commits that were published after a snapshot, in order. */
    public List<Commit> commitsAfter(Snapshot snapshot) {
        return log.after(snapshot.version());
    }

    /**
     * Publishes the commit that follows a snapshot.
     *
     * @return false if another writer took that number; nothing was published then
     * @throws CommitUnknownException if the commit may be live, so that its parts must stay
     */
    public boolean tryCommit(Snapshot base, Commit commit) {
        if (pinned != null) {
            throw new IllegalStateException("a lake as of an earlier commit cannot be written to");
        }
        return log.tryAppend(base, commit);
    }

    /** Starts a part. It is invisible until a commit adds it. */
    public PartWriter newPart(Table table) {
        return new PartWriter(this, table, table.sqlName() + "/" + uniqueName() + ".parquet");
    }

    /** Passes each row of a part to an action. The row object is reused. */
    public void read(Part part, Consumer<StoredRow> action) {
        read(part, null, action);
    }

    /** Reads only {@code run_id} and some columns, or all for null. The others appear as NULL. */
    public void read(Part part, @Nullable Set<String> columns, Consumer<StoredRow> action) {
        try (SeekableByteChannel file = storage.open(part.path())) {
            new PartReader(file, part.table(), columns).forEach(action);
        } catch (IOException e) {
            throw unreadable(part, e);
        }
    }

    /** Refuses a part whose bytes are not those that were written. A copy of it would hide that from verify. */
    void check(Part part) {
        try (SeekableByteChannel file = storage.open(part.path());
                PartOutput seen = new PartOutput(OutputStream.nullOutputStream())) {
            Channels.newInputStream(file).transferTo(seen);
            if (seen.getPos() != part.bytes()) {
                throw damaged(part, "it has " + seen.getPos() + " bytes, and the log says " + part.bytes());
            } else if (!seen.checksum().equals(part.checksum())) {
                throw damaged(part, "its checksum is " + seen.checksum() + ", and the log says " + part.checksum());
            }
        } catch (IOException e) {
            throw unreadable(part, e);
        }
    }

    private JitlakeException damaged(Part part, String how) {
        return new JitlakeException(location(part) + ": the file is damaged: " + how);
    }

    private JitlakeException unreadable(Part part, IOException e) {
        return new JitlakeException(location(part) + ": cannot read it: " + JitlakeException.causeOf(e), e);
    }

    /** Copies a part's wanted rows to a new part, or returns null if there are none. */
    public @Nullable Part rewrite(Part part, Predicate<StoredRow> keep) {
        check(part);
        try (PartWriter writer = newPart(part.table())) {
            read(part, row -> {
                if (keep.test(row)) {
                    writer.copy(row);
                }
            });
            return writer.finish();
        }
    }

    /** Deletes parts that no commit has added. */
    public void discard(Collection<Part> parts) {
        for (Part part : parts) {
            discard(part.path());
        }
    }

    void discard(String path) {
        try {
            storage.delete(path);
        } catch (IOException e) {
            // A file outside the log is invisible to readers, and the failure that led here is the one to report.
        }
    }

    List<Storage.Entry> list(String folder) {
        try {
            return storage.list(folder);
        } catch (IOException e) {
            throw failure("read", e);
        }
    }

    Log log() {
        return log;
    }

    /** The snapshots up to the latest, of a lake that must exist. */
    History history() {
        Snapshot latest = log.latest();
        requireCommits(latest);
        return new History(log, latest);
    }

    /** Refuses the snapshot of a lake that has no commit. */
    public void requireCommits(Snapshot snapshot) {
        if (snapshot.version() == 0) {
            throw new JitlakeException("there is no lake at " + location()
                    + "; make one with 'jitlake ingest PATH' or 'jitlake demo', or name another with --lake");
        }
    }

    Storage storage() {
        return storage;
    }

    JitlakeException failure(String verb, IOException e) {
        IOException root = e; // parquet-java wraps it in a dump of what it was writing.
        for (Throwable cause = e; cause != null; cause = cause.getCause()) {
            root = cause instanceof IOException io ? io : root;
        }
        return new JitlakeException(
                "cannot " + verb + " the lake " + location() + ": " + JitlakeException.causeOf(root)
                        + "; what was committed before is intact",
                e);
    }

    static String uniqueName() {
        return UUID.randomUUID().toString();
    }
}
