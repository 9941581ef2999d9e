package dev.jitlake.schemas;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A file of a dropped run, by which a later ingest knows not to bring the run back. */
public final class TombstoneRow implements Row {
    @Meaning("When the run was dropped.")
    public final Instant droppedAt;

    @Meaning("A commit just before the drop, at which the run can be queried until a vacuum.")
    public final long lastCommit;

    @Meaning("The run's labels.")
    public final Map<String, String> labels;

    @Meaning("As in `runs`.")
    public @Nullable String runtime;

    @Meaning("As in `runs`.")
    public @Nullable String runtimeVersion;

    @Meaning("As in `runs`.")
    public @Nullable String instrumentation;

    @Meaning("As in `files`. NULL if the run had no file.")
    public @Nullable String path;

    @Meaning("As in `files`.")
    public @Nullable String member;

    @Meaning("As in `files`.")
    public @Nullable String contentHash;

    @Meaning("As in `files`.")
    public @Nullable Long sizeBytes;

    @Meaning("As in `files`.")
    public @Nullable String format;

    @Meaning("As in `files`.")
    public @Nullable String identity;

    @Meaning("As in `files`.")
    public @Nullable String affinity;

    @Meaning("As in `files`.")
    public @Nullable Instant startedAt;

    public TombstoneRow(Instant droppedAt, long lastCommit, Map<String, String> labels) {
        this.droppedAt = droppedAt;
        this.lastCommit = lastCommit;
        this.labels = labels;
    }

    /** The value of {@code files.message} for a file of a dropped run. */
    public static String messageFor(String runId) {
        return "its run was dropped; 'jitlake lake drop --undo --where run_id=" + runId + "' brings it back";
    }
}
