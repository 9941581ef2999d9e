package dev.jitlake.lake;

import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.Table;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A lake: Parquet files under one folder per table, and the log that says which of them are live. */
public final class Lake {
    /** The version of the layout that this code writes, and the newest that it reads. */
    public static final int FORMAT = 1;

    private static final String LOG = "_log";

    private final Storage storage;

    public Lake(Storage storage) {
        this.storage = storage;
    }

    /** The lake in a local folder, which comes into being with the first commit. */
    public static Lake at(Path folder) {
        return new Lake(Storage.local(folder));
    }

    /** Whether anything was ever committed here; false also if that cannot be found out. */
    public boolean exists() {
        try {
            return storage.readIfPresent(commitPath(1)) != null;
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

    /** The latest snapshot; version 0 if nothing was ever committed. */
    public Snapshot snapshot() {
        try {
            // Listed first: a commit that lands meanwhile must not look like one beyond a gap.
            List<String> names = storage.list(LOG);
            Snapshot snapshot = Snapshot.EMPTY.after(commitsAfter(Snapshot.EMPTY));
            String missing = commitPath(snapshot.version() + 1);
            for (String name : names) {
                if (name.endsWith(".json")
                        && Character.isDigit(name.charAt(0))
                        && (LOG + "/" + name).compareTo(missing) > 0) {
                    throw new JitlakeException(storage.location(missing)
                            + ": the commit is missing, though later ones exist; restore it from a backup");
                }
            }
            return snapshot;
        } catch (IOException e) {
            throw failure("read", e);
        }
    }

    /** The commits that were published after a snapshot, in order. */
    public List<Commit> commitsAfter(Snapshot snapshot) {
        List<Commit> commits = new ArrayList<>();
        try {
            while (true) {
                String path = commitPath(snapshot.version() + commits.size() + 1);
                byte[] content = storage.readIfPresent(path);
                if (content == null) {
                    return commits;
                }
                commits.add(Commit.fromJson(content, storage.location(path)));
            }
        } catch (IOException e) {
            throw failure("read", e);
        }
    }

    /**
     * Publishes the commit that follows a snapshot.
     *
     * @return false if another writer took that number; nothing was published then
     * @throws CommitUnknownException if the commit may be live, so that its parts must stay
     */
    public boolean tryCommit(Snapshot base, Commit commit) {
        String path = commitPath(base.version() + 1);
        byte[] content = commit.toJson();
        try {
            return storage.publish(path, content);
        } catch (IOException e) {
            try {
                if (!Arrays.equals(content, storage.readIfPresent(path))) {
                    throw failure("write to", e);
                }
            } catch (IOException again) {
                e.addSuppressed(again);
            }
            throw new CommitUnknownException(storage.location(path), e);
        }
    }

    /** Starts a part. It is invisible until a commit adds it. */
    public PartWriter newPart(Table table) {
        return new PartWriter(this, table, table.sqlName() + "/" + uniqueName() + ".parquet");
    }

    /** Passes each row of a part to an action. The row object is reused. */
    public void read(Part part, Consumer<StoredRow> action) {
        try (SeekableByteChannel file = storage.open(part.path())) {
            new PartReader(file, part.table()).forEach(action);
        } catch (IOException e) {
            throw new JitlakeException(location(part) + ": cannot read it: " + JitlakeException.causeOf(e), e);
        }
    }

    /** Copies a part's wanted rows to a new part, or returns null if there are none. */
    public @Nullable Part rewrite(Part part, Predicate<StoredRow> keep) {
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

    private static String commitPath(long version) {
        String digits = Long.toString(version);
        return LOG + "/" + "0".repeat(Math.max(0, 8 - digits.length())) + digits + ".json";
    }
}
