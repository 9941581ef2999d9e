package dev.jitlake.lake;

import dev.jitlake.lake.log.Commit;
import dev.jitlake.lake.log.History;
import dev.jitlake.lake.log.Log;
import dev.jitlake.lake.log.Snapshot;
import dev.jitlake.lake.mirror.Mirrors;
import dev.jitlake.lake.parquet.PartReader;
import dev.jitlake.lake.parquet.PartWriter;
import dev.jitlake.lake.parquet.StoredRow;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.lake.storage.PartFolders;
import dev.jitlake.lake.storage.Storage;
import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.Table;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A lake: Parquet files, the log that says which of them are live, and its mirrors for other people's tools. */
public final class Lake {
    private final Storage storage;
    private final Log log;
    private final PartFolders folders;
    private final Mirrors mirrors;
    private final Consumer<String> warnings;
    private final @Nullable Snapshot pinned;
    private final Set<String> warned = ConcurrentHashMap.newKeySet();

    /** The paths of the parts that {@link #read} need not check again. */
    private final Set<String> checked = ConcurrentHashMap.newKeySet();

    public Lake(Storage storage) {
        this(storage, warning -> {}, null);
    }

    private Lake(Storage storage, Consumer<String> warnings, @Nullable Snapshot pinned) {
        this.storage = storage;
        this.warnings = warnings;
        this.pinned = pinned;
        this.folders = new PartFolders(storage);
        this.log = new Log(folders);
        this.mirrors = new Mirrors(log, folders);
    }

    /** The lake in a local folder, which comes into being with the first commit. */
    public static Lake at(Path folder) {
        return new Lake(Storage.local(folder));
    }

    /** This lake, with someone to tell when the tables' folders or Delta logs cannot be kept up to date. */
    public Lake withWarnings(Consumer<String> listener) {
        return new Lake(storage, listener, pinned);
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
        return storage.location(folders.find(part));
    }

    /** The latest snapshot, or that of {@link #asOf}; version 0 if nothing was ever committed. */
    public Snapshot snapshot() {
        return pinned != null ? pinned : log.latest();
    }

    /** This lake as it was at a commit, named by its number or by a tag. It cannot be written to. */
    public Lake asOf(String commitOrTag) {
        return new Lake(storage, warnings, history().find(commitOrTag));
    }

    /** The commits that were published after a snapshot, in order. */
    public List<Commit> commitsAfter(Snapshot snapshot) {
        return log.after(snapshot.version());
    }

    /**
     * One try of the {@link CommitLoop}: publishes the commit that follows a snapshot, and brings the tables' folders
     * and Delta logs up to it.
     *
     * @return false if another writer took that number; nothing was published then
     * @throws CommitUnknownException if the commit may be live, so that its parts must stay
     */
    public boolean tryCommit(Snapshot base, Commit commit) {
        if (pinned != null) {
            throw new IllegalStateException("a lake as of an earlier commit cannot be written to");
        } else if (!log.tryAppend(base, commit)) {
            return false;
        }
        mirrors.follow(base).forEach(this::warnOfMirrors);
        return true;
    }

    /**
     * Brings the tables' folders and Delta logs up to the latest commit, in case its writer was killed. It only warns if
     * it cannot, and leaves a lake of format 1 as it is.
     */
    public void mend() {
        try {
            Snapshot latest = log.latest();
            if (log.isMirrored(latest)) {
                mirrors.follow(latest).forEach(this::warnOfMirrors);
            }
        } catch (JitlakeException e) {
            // The log cannot be read, which the command finds too and reports in its own way.
        }
    }

    /** Does to a lake of format 1 what any commit does, for a writer that found nothing to commit. */
    public void migrate() {
        Snapshot latest = log.latest();
        try {
            if (latest.version() > 0 && !log.isMirrored(latest)) {
                Transaction.run(this, transaction -> transaction.commit(Commit.COMPACT, other -> true));
            }
        } catch (JitlakeException e) {
            warnOfMirrors(String.valueOf(e.getMessage()));
        }
    }

    private void warnOfMirrors(String problem) {
        if (warned.add(problem)) {
            warnings.accept("other tools may get wrong rows from this lake, though jitlake does not: " + problem);
        }
    }

    /** Starts a part. It is invisible until a commit adds it. */
    public PartWriter newPart(Table table) {
        return new PartWriter(folders, table);
    }

    /** Passes each row of a part to an action. The row object is reused. */
    public void read(Part part, Consumer<StoredRow> action) {
        read(part, null, action);
    }

    /** Reads only {@code run_id} and some columns, or all for null. The others appear as NULL. */
    public void read(Part part, @Nullable Set<String> columns, Consumer<StoredRow> action) {
        if (!checked.contains(part.path())) {
            check(part);
        }
        String place = folders.find(part);
        try (SeekableByteChannel file = storage.open(place)) {
            new PartReader(file, part.table(), columns).forEach(action);
        } catch (IOException e) {
            throw folders.unreadable(place, e);
        }
    }

    /**
     * Refuses a part whose bytes are not those that were written. No checksum of Parquet's covers a footer or a page's
     * header, so an engine could give a wrong sum from it, and a copy of it would hide the damage from verify.
     */
    public void check(Part part) {
        folders.check(part, folders.find(part));
        checked.add(part.path());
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
        parts.forEach(part -> folders.discard(part.path()));
    }

    public Storage storage() {
        return storage;
    }

    public PartFolders folders() {
        return folders;
    }

    public Mirrors mirrors() {
        return mirrors;
    }

    public Log log() {
        return log;
    }

    /** The snapshots up to the latest, of a lake that must exist. */
    History history() {
        Snapshot latest = log.latest();
        requireCommits(latest);
        return new History(log, folders, latest);
    }

    /** Refuses the snapshot of a lake that has no commit. */
    public void requireCommits(Snapshot snapshot) {
        if (snapshot.version() == 0) {
            throw new JitlakeException("there is no lake at " + location()
                    + "; make one with 'jitlake ingest PATH' or 'jitlake demo', or name another with --lake");
        }
    }
}
