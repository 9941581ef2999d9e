package dev.jitlake.ingest.load;

import dev.jitlake.ingest.catalog.FileEntry;
import dev.jitlake.ingest.reader.Setting;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.ingest.reader.TraceReader;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * New traces that may belong to one run, and the stored runs that they may belong to. No trace outside the group can
 * be a copy or a partner of one inside it, so groups are read independently.
 */
public record Group(TraceReader reader, List<Trace> traces, Map<String, StoredRun> storedRuns) {
    /**
     * A run of the lake.
     *
     * @param files with their duplicates
     * @param settings by path, of those that are inputs of this ingest
     */
    public record StoredRun(List<FileEntry> files, Map<String, String> labels, Map<String, Setting> settings)
            implements Serializable {}

    public static long traceCount(List<Group> groups) {
        return groups.stream().mapToLong(group -> group.traces.size()).sum();
    }

    long diskBytes() {
        return traces.stream().mapToLong(trace -> trace.source().diskBytes()).sum();
    }

    List<FileEntry> ofRun(@Nullable String runId) {
        return runId != null && storedRuns.containsKey(runId) ? run(runId).files : List.of();
    }

    StoredRun run(@Nullable String runId) {
        return Objects.requireNonNull(storedRuns.get(Objects.requireNonNull(runId)));
    }
}
