package dev.jitlake.ingest;

import dev.jitlake.ingest.reader.TraceReader;
import dev.jitlake.ingest.reader.Trace;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * New traces that may belong to one run, and the stored runs that they may belong to. No trace outside the group can
 * be a copy or a partner of one inside it, so groups are read independently.
 *
 * @param storedRuns the files of each, with their duplicates
 */
record Group(TraceReader family, List<Trace> traces, Map<String, List<FileEntry>> storedRuns) {
    static long traceCount(List<Group> groups) {
        return groups.stream().mapToLong(group -> group.traces.size()).sum();
    }

    long diskBytes() {
        return traces.stream().mapToLong(trace -> trace.source().diskBytes()).sum();
    }

    List<FileEntry> ofRun(@Nullable String runId) {
        return runId == null ? List.of() : storedRuns.getOrDefault(runId, List.of());
    }
}
