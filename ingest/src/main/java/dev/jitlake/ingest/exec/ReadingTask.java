package dev.jitlake.ingest.exec;

import dev.jitlake.ingest.catalog.Catalog;
import dev.jitlake.ingest.catalog.FileEntry;
import dev.jitlake.ingest.load.Batch;
import dev.jitlake.ingest.load.Group;
import dev.jitlake.ingest.load.GroupLoader;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.ingest.scan.FolderWalk;
import dev.jitlake.ingest.scan.TraceScanner;
import dev.jitlake.schemas.FileStatus;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Reads a share of the groups on a cluster, into parts that the driver commits.
 *
 * @param catalog the part of it that concerns these groups
 */
record ReadingTask(FolderWalk walk, Batch.Options options, Catalog catalog, List<Planned> groups)
        implements Cluster.Task<ReadingTask.Result> {
    record Planned(List<TraceRef> traces, Map<String, Group.StoredRun> storedRuns) implements Serializable {}

    record Result(long traces, Batch.Written written) implements Serializable {}

    @Override
    public Result run() {
        long count = 0;
        try (TraceScanner scanner = new TraceScanner(walk);
                Batch batch = new Batch(walk.stores().lake(walk.lakeFolder()), catalog, options)) {
            for (Planned group : groups) {
                read(group, scanner, batch);
                count += group.traces.size();
            }
            return new Result(count, batch.take());
        }
    }

    private void read(Planned planned, TraceScanner scanner, Batch batch) {
        List<Trace> traces = new ArrayList<>();
        for (TraceRef ref : planned.traces) {
            Trace trace = ref.reopen(scanner);
            if (trace != null) {
                traces.add(trace);
            } else {
                String why = "it changed or could not be read after it was recognised; the next ingest tries again";
                batch.enter(FileEntry.of(ref.source(), FileStatus.REJECTED, why).retried());
            }
        }
        if (!traces.isEmpty()) {
            Group group = new Group(scanner.readers().get(planned.traces.get(0).reader()), traces, planned.storedRuns);
            GroupLoader.load(group, scanner, catalog.refresh(), batch);
        }
    }
}
