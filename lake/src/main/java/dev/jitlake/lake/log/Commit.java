package dev.jitlake.lake.log;

import dev.jitlake.lake.storage.Part;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * One entry of the log.
 *
 * @param operation what the writer was doing: {@code ingest}, or one of the constants here
 * @param remove the paths of parts that stop being live. A vacuum lists uncommitted ones, which may never be added.
 * @param tags the tags that it sets, each with its commit; 0 deletes a tag
 * @param horizon if not 0, the new {@link Snapshot#horizon}
 */
public record Commit(
        String operation, Instant at, List<Part> add, List<String> remove, Map<String, Long> tags, long horizon) {
    public static final String COMPACT = "compact";
    public static final String DROP = "drop";
    public static final String RESTORE = "restore";
    public static final String LABEL = "label";
    public static final String TAG = "tag";
    public static final String VACUUM = "vacuum";

    public Commit(String operation, Instant at, List<Part> add, List<String> remove) {
        this(operation, at, add, remove, Map.of(), 0);
    }
}
