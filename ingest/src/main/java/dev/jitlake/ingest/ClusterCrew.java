package dev.jitlake.ingest;

import dev.jitlake.ingest.Recognition.Findings;
import dev.jitlake.ingest.Recognition.Found;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.reader.Trace;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** The tasks of a cluster. They write parts under new names, and only those of the attempt that reports are committed. */
final class ClusterCrew implements Crew {
    private static final int MAX_ITEMS_PER_TASK = 2000;

    private final Cluster cluster;
    private final IdentityHashMap<Trace, Sighting> sightings = new IdentityHashMap<>();

    private record Steps<I, O>(List<I> items, Step<I, O> step) implements Cluster.Task<ArrayList<O>> {
        @Override
        public ArrayList<O> run() {
            return new ArrayList<>(items.stream().map(step).toList());
        }
    }

    ClusterCrew(Cluster cluster) {
        this.cluster = cluster;
    }

    @Override
    public <I extends Serializable, O extends Serializable> List<O> each(String stage, List<I> items, Step<I, O> step) {
        int count = Math.max(cluster.slots(), items.size() / MAX_ITEMS_PER_TASK);
        List<Steps<I, O>> tasks = Shares.of(items, item -> 1, count).stream()
                .map(share -> new Steps<>(share, step))
                .toList();
        List<O> results = new ArrayList<>();
        cluster.run(stage, tasks, finished -> finished.forEach(results::addAll));
        return results;
    }

    @Override
    public Collection<Findings> recognise(List<Source> files, Session session) {
        sightings.clear();
        List<RecognitionTask> tasks = Shares.byBytes(files, Source::diskBytes, cluster).stream()
                .map(share -> new RecognitionTask(session.stores, session.lake.location(), session.options, share))
                .toList();
        List<Findings> all = new ArrayList<>();
        AtomicLong done = new AtomicLong();
        cluster.run("Recognising", tasks, finished -> {
            for (RecognitionTask.Result result : finished) {
                List<Found> traces = new ArrayList<>();
                for (Sighting sighting : result.traces()) {
                    Found found = sighting.asFound(session);
                    sightings.put(found.trace(), sighting);
                    traces.add(found);
                }
                all.add(new Findings(traces, result.others(), result.containers()));
                session.options.progress().update("Recognising", done.addAndGet(result.files()), files.size());
            }
        });
        return all;
    }

    @Override
    public void read(List<Group> groups, Session session, Committer committer) {
        List<ReadingTask> tasks = new ArrayList<>();
        for (List<List<Group>> share : Shares.byBytes(byFile(groups), ClusterCrew::diskBytes, cluster)) {
            tasks.add(ReadingTask.of(share.stream().flatMap(List::stream).toList(), sightings::get, session));
        }
        long total = Group.traceCount(groups);
        AtomicLong done = new AtomicLong();
        List<Batch.Written> replacing = new ArrayList<>();
        cluster.run("Reading", tasks, finished -> {
            List<Batch.Written> adding = new ArrayList<>();
            for (ReadingTask.Result result : finished) {
                session.tally.add(result.tally());
                // Taking rows out of stored parts is a stage of its own, which would wait behind this one.
                (result.written().changes().onlyAdds() ? adding : replacing).add(result.written());
                done.addAndGet(result.traces());
            }
            Batch.Written.joined(adding).forEach(committer::commit);
            session.options.progress().update("Reading", done.get(), total);
        });
        Batch.Written.joined(replacing).forEach(committer::commit);
    }

    /** The groups of one archive stay together, so that one task unpacks it. */
    private static List<List<Group>> byFile(List<Group> groups) {
        Map<String, List<Group>> byFile = new LinkedHashMap<>();
        for (Group group : groups) {
            byFile.computeIfAbsent(group.traces().get(0).source().path(), path -> new ArrayList<>())
                    .add(group);
        }
        return List.copyOf(byFile.values());
    }

    private static long diskBytes(List<Group> groups) {
        Map<String, Long> byPath = new LinkedHashMap<>();
        for (Group group : groups) {
            for (Trace trace : group.traces()) {
                byPath.put(trace.source().path(), trace.source().diskBytes());
            }
        }
        return byPath.values().stream().mapToLong(Long::longValue).sum();
    }
}
