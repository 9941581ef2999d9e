package dev.jitlake.ingest;

import dev.jitlake.schemas.FileStatus;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a batch changes besides adding its runs' rows. */
final class Changes implements Serializable {
    private static final long serialVersionUID = 1;

    final Set<String> addedRuns = new HashSet<>();
    final Set<String> removedRuns = new HashSet<>();

    /** How many of the added runs take the place of stored ones. */
    int replacements;

    final List<FileEntry> addedFiles = new ArrayList<>();

    /** The {@link FileEntry#key}s of the rows to take out of {@code files}. */
    final Set<List<@Nullable Object>> retiredFiles = new HashSet<>();

    /** The added entries that are this ingest's inputs, for its summary. */
    final List<FileEntry> results = new ArrayList<>();

    /** Adds an input's entry, in place of those that earlier states of the file left without giving a run. */
    void result(FileEntry entry, Catalog catalog) {
        boolean known = false;
        for (FileEntry earlier : catalog.named(entry.name())) {
            if (earlier.runId() == null
                    && earlier.key().equals(entry.key())
                    && Objects.equals(earlier.row().message, entry.row().message)) {
                known = true; // A file that is tried on every ingest must not cost a commit each time.
            } else if (!earlier.owned()) {
                retiredFiles.add(earlier.key());
            }
        }
        if (!known) {
            addedFiles.add(entry);
        }
        if (!entry.isContainer() || entry.row().status != FileStatus.OK) {
            results.add(entry);
        }
    }

    void addAll(Changes other) {
        addedRuns.addAll(other.addedRuns);
        removedRuns.addAll(other.removedRuns);
        replacements += other.replacements;
        addedFiles.addAll(other.addedFiles);
        retiredFiles.addAll(other.retiredFiles);
        results.addAll(other.results);
    }

    boolean onlyAdds() {
        return removedRuns.isEmpty() && retiredFiles.isEmpty();
    }

    boolean isEmpty() {
        return addedFiles.isEmpty() && retiredFiles.isEmpty() && addedRuns.isEmpty();
    }
}
