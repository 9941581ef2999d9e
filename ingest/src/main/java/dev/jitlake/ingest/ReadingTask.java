package dev.jitlake.ingest;

import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.schemas.FileStatus;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Reads a share of the groups on a cluster, into parts that the driver commits.
 *
 * @param catalog the part of it that concerns these groups
 */
record ReadingTask(Stores stores, String lake, IngestOptions options, Catalog.Slice catalog, List<Planned> groups)
        implements Cluster.Task<ReadingTask.Result> {
    record Planned(List<Sighting> traces, Map<String, List<FileEntry>> storedRuns) implements Serializable {}

    record Result(long traces, Batch.Written written, Tally tally) implements Serializable {}

    static ReadingTask of(List<Group> groups, Function<Trace, Sighting> sightings, Session session) {
        List<Planned> planned = groups.stream()
                .map(group -> new Planned(group.traces().stream().map(sightings).toList(), group.storedRuns()))
                .toList();
        return new ReadingTask(
                session.stores, session.lake.location(), session.options, session.catalog.slice(groups), planned);
    }

    @Override
    public Result run() {
        long count = 0;
        try (Session session = new Session(stores, stores.lake(lake), options, new Tally(), catalog.catalog());
                Batch batch = new Batch(session)) {
            for (Planned group : groups) {
                read(group, session, batch);
                count += group.traces.size();
            }
            return new Result(count, batch.take(), session.tally);
        }
    }

    private void read(Planned planned, Session session, Batch batch) {
        List<Trace> traces = new ArrayList<>();
        for (Sighting sighting : planned.traces) {
            Trace trace = sighting.reopen(session);
            if (trace != null) {
                traces.add(trace);
            } else {
                String why = "it changed or could not be read after it was recognised; the next ingest tries again";
                batch.changes()
                        .result(
                                FileEntry.of(sighting.source(), FileStatus.REJECTED, why)
                                        .retried(),
                                session.catalog);
            }
        }
        if (!traces.isEmpty()) {
            Group group = new Group(session.families.get(planned.traces.get(0).family()), traces, planned.storedRuns);
            new GroupReading(group, session, batch).run();
        }
    }
}
