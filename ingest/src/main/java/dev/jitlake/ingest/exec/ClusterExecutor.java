package dev.jitlake.ingest.exec;

import dev.jitlake.ingest.catalog.Catalog;
import dev.jitlake.ingest.load.Batch;
import dev.jitlake.ingest.load.Committer;
import dev.jitlake.ingest.load.Group;
import dev.jitlake.ingest.load.Removal;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.ingest.scan.FolderWalk;
import dev.jitlake.ingest.scan.FolderWalk.Folder;
import dev.jitlake.ingest.scan.FolderWalk.Listing;
import dev.jitlake.ingest.scan.Recognition.Findings;
import dev.jitlake.ingest.scan.Recognition.Found;
import dev.jitlake.ingest.scan.TraceScanner;
import dev.jitlake.lake.Lake;
import dev.jitlake.lake.storage.Part;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/** The tasks of a cluster. They write parts under new names, and only those of the attempt that reports are committed. */
public final class ClusterExecutor implements IngestExecutor {
    private static final int MAX_ITEMS_PER_TASK = 2000;

    private final Cluster cluster;
    private final FolderWalk walk;
    private final Batch.Options options;
    private final Progress progress;
    private final IdentityHashMap<Trace, TraceRef> refs = new IdentityHashMap<>();

    private record ListingTask(FolderWalk walk, List<Folder> folders) implements Cluster.Task<ArrayList<Listing>> {
        @Override
        public ArrayList<Listing> run() {
            return new ArrayList<>(folders.stream().map(walk::list).toList());
        }
    }

    private record RewritingTask(FolderWalk walk, Removal removal, List<Part> parts)
            implements Cluster.Task<ArrayList<Removal.Outcome>> {
        @Override
        public ArrayList<Removal.Outcome> run() {
            Lake lake = walk.stores().lake(walk.lakeFolder());
            return new ArrayList<>(
                    parts.stream().map(part -> removal.from(part, lake)).toList());
        }
    }

    public ClusterExecutor(Cluster cluster, FolderWalk walk, Batch.Options options, Progress progress) {
        this.cluster = cluster;
        this.walk = walk;
        this.options = options;
        this.progress = progress;
    }

    @Override
    public List<Listing> list(List<Folder> folders) {
        return map("Listing", folders, share -> new ListingTask(walk, share));
    }

    @Override
    public List<Removal.Outcome> rewrite(List<Part> parts, Removal removal) {
        return map("Rewriting", parts, share -> new RewritingTask(walk, removal, share));
    }

    private <I, O, R extends List<O> & Serializable> List<O> map(
            String stage, List<I> items, Function<List<I>, Cluster.Task<R>> task) {
        int count = Math.max(cluster.slots(), items.size() / MAX_ITEMS_PER_TASK);
        List<O> results = new ArrayList<>();
        cluster.run(
                stage,
                TaskBalancer.of(items, item -> 1, count).stream().map(task).toList(),
                finished -> finished.forEach(results::addAll));
        return results;
    }

    @Override
    public List<Findings> recognise(List<Source> files, TraceScanner scanner) {
        refs.clear();
        List<RecognitionTask> tasks = TaskBalancer.byBytes(files, Source::diskBytes, cluster).stream()
                .map(share -> new RecognitionTask(walk, share))
                .toList();
        List<Findings> all = new ArrayList<>();
        AtomicLong done = new AtomicLong();
        cluster.run("Recognising", tasks, finished -> {
            for (RecognitionTask.Result result : finished) {
                List<Found> traces = new ArrayList<>();
                for (TraceRef ref : result.traces()) {
                    Found found = ref.asFound(scanner);
                    refs.put(found.trace(), ref);
                    traces.add(found);
                }
                all.add(new Findings(traces, result.others(), result.containers()));
                progress.update("Recognising", done.addAndGet(result.files()), files.size());
            }
        });
        return all;
    }

    @Override
    public void load(List<Group> groups, TraceScanner scanner, Catalog catalog, Committer committer) {
        List<ReadingTask> tasks = TaskBalancer.byBytes(byFile(groups), ClusterExecutor::diskBytes, cluster).stream()
                .map(share -> taskOf(share.stream().flatMap(List::stream).toList(), catalog))
                .toList();
        long total = Group.traceCount(groups);
        AtomicLong done = new AtomicLong();
        List<Batch.Written> replacing = new ArrayList<>();
        cluster.run("Reading", tasks, finished -> {
            List<Batch.Written> adding = new ArrayList<>();
            for (ReadingTask.Result result : finished) {
                // Taking rows out of stored parts is a stage of its own, which would wait behind this one.
                (result.written().changes().onlyAdds() ? adding : replacing).add(result.written());
                done.addAndGet(result.traces());
            }
            Batch.Written.joined(adding).forEach(committer::commit);
            progress.update("Reading", done.get(), total);
        });
        Batch.Written.joined(replacing).forEach(committer::commit);
    }

    private ReadingTask taskOf(List<Group> groups, Catalog catalog) {
        List<ReadingTask.Planned> planned = new ArrayList<>();
        List<String> names = new ArrayList<>();
        Set<String> runs = new HashSet<>();
        for (Group group : groups) {
            planned.add(new ReadingTask.Planned(
                    group.traces().stream().map(refs::get).toList(), group.storedRuns()));
            group.traces().forEach(trace -> names.add(trace.source().name()));
            runs.addAll(group.storedRuns().keySet());
        }
        return new ReadingTask(walk, options, catalog.within(names, runs), planned);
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
