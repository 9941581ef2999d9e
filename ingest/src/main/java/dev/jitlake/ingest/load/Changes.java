package dev.jitlake.ingest.load;

import dev.jitlake.ingest.catalog.FileEntry;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a batch changes besides adding its runs' rows. */
public final class Changes implements Serializable {
    private static final long serialVersionUID = 1;

    public final Set<String> addedRuns = new HashSet<>();
    final Set<String> removedRuns = new HashSet<>();

    /** How many of the added runs take the place of stored ones. */
    public int replacements;

    final List<FileEntry> addedFiles = new ArrayList<>();

    /** The {@link FileEntry#key}s of the rows to take out of {@code files}. */
    final Set<List<@Nullable Object>> retiredFiles = new HashSet<>();

    /** The added entries that are this ingest's inputs, for its summary. */
    public final List<FileEntry> results = new ArrayList<>();

    /** The inputs whose content proved to be stored already. */
    public final List<FileEntry> unchanged = new ArrayList<>();

    public final List<String> notes = new ArrayList<>();

    void addAll(Changes other) {
        addedRuns.addAll(other.addedRuns);
        removedRuns.addAll(other.removedRuns);
        replacements += other.replacements;
        addedFiles.addAll(other.addedFiles);
        retiredFiles.addAll(other.retiredFiles);
        results.addAll(other.results);
        unchanged.addAll(other.unchanged);
        notes.addAll(other.notes);
    }

    public boolean onlyAdds() {
        return removedRuns.isEmpty() && retiredFiles.isEmpty();
    }

    boolean isEmpty() {
        return addedFiles.isEmpty() && retiredFiles.isEmpty() && addedRuns.isEmpty();
    }
}
