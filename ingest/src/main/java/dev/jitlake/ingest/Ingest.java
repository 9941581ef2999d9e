package dev.jitlake.ingest;

import dev.jitlake.ingest.catalog.Catalog;
import dev.jitlake.ingest.catalog.FileEntry;
import dev.jitlake.ingest.catalog.Inputs;
import dev.jitlake.ingest.catalog.Refresh;
import dev.jitlake.ingest.catalog.RunLabels;
import dev.jitlake.ingest.catalog.Unchanged;
import dev.jitlake.ingest.exec.Cluster;
import dev.jitlake.ingest.exec.ClusterExecutor;
import dev.jitlake.ingest.exec.IngestExecutor;
import dev.jitlake.ingest.exec.ThreadExecutor;
import dev.jitlake.ingest.load.Batch;
import dev.jitlake.ingest.load.Committer;
import dev.jitlake.ingest.load.Grouping;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.scan.Discovery;
import dev.jitlake.ingest.scan.FolderWalk;
import dev.jitlake.ingest.scan.Recognition;
import dev.jitlake.ingest.scan.Stores;
import dev.jitlake.ingest.scan.TraceScanner;
import dev.jitlake.lake.Lake;
import dev.jitlake.lake.log.Snapshot;
import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Brings files into a lake. Running it again adds only what is new, and a file that cannot be read stops no other. */
public final class Ingest {
    private static final int MAX_PLANS = 100;

    /** More new files than this are ingested in several passes, which bounds the memory of a plan. */
    private static final int FILES_PER_PASS = 25_000;

    /** Each pass goes through the stored files, so in a large lake it takes this share of their number. */
    private static final int STORED_PER_NEW = 10;

    private final Lake lake;
    private final IngestOptions options;
    private final FolderWalk walk;
    private final IngestExecutor executor;

    /** An ingest of local files, on threads. */
    public Ingest(Lake lake, IngestOptions options) {
        this.lake = lake;
        this.options = options;
        this.walk = new FolderWalk(Stores.local(), lake.location(), options.setting());
        this.executor = new ThreadExecutor(options.threads(), lake, walk, options.batches(), options.progress());
    }

    /** An ingest on a cluster, all of whose processes find the inputs and the lake in these stores. */
    public Ingest(Lake lake, IngestOptions options, Stores stores, Cluster cluster) {
        this.lake = lake;
        this.options = options;
        this.walk = new FolderWalk(stores, lake.location(), options.setting());
        this.executor = new ClusterExecutor(cluster, walk, options.batches(), options.progress());
    }

    /** Ingests files, folders and archives. */
    public IngestSummary run(List<Path> paths) {
        return runOn(paths.stream().map(Path::toString).toList());
    }

    /** As {@link #run}, for paths or URLs. */
    public IngestSummary runOn(List<String> locations) {
        options.check();
        List<Source> files = Discovery.find(locations, walk, executor::list);
        SummaryBuilder summary = new SummaryBuilder();
        int done = 0;
        int conflicts = 0;
        do {
            int before = done;
            done = new Pass(files, summary).run(done);
            if (done == before && ++conflicts == MAX_PLANS) {
                throw new JitlakeException(lake.location() + ": other writers changed the same runs " + MAX_PLANS
                        + " times over; try again later");
            }
        } while (done < files.size());
        if (options.refresh()) {
            Refresh left = Refresh.of(lake, lake.snapshot(), options.sizeSources());
            if (!left.stale().isEmpty()) {
                summary.note(left.note());
            }
        }
        return summary.build();
    }

    /** Takes some of the files through all stages, planned on the latest snapshot. */
    private final class Pass {
        private final Snapshot snapshot = lake.snapshot();
        private final long capacity = Math.max(FILES_PER_PASS, snapshot.rows(Table.FILES) / STORED_PER_NEW);
        private final Map<String, String> givenLabels = walk.given().labels();
        private final Map<String, Map<String, String>> storedLabels =
                givenLabels.isEmpty() ? Map.of() : RunLabels.read(lake, snapshot.parts(Table.RUNS));
        private final List<Source> files;
        private final SummaryBuilder summary;
        private final Inputs inputs;

        Pass(List<Source> files, SummaryBuilder summary) {
            this.files = files;
            this.summary = summary;
            String sizes = options.sizeSources();
            Refresh refresh = options.refresh() ? Refresh.of(lake, snapshot, sizes) : Refresh.forSizes(sizes);
            this.inputs = new Inputs(lake, snapshot, refresh, files);
        }

        /** Begins at a position and returns the one that it reached, which is the same after a conflict. */
        int run(int from) {
            List<Source> changed = new ArrayList<>();
            int to = from;
            for (; to < files.size() && !isFull(changed, files.get(to)); to++) {
                if (!inputs.isUnchanged(to)) {
                    changed.add(files.get(to));
                }
            }
            inputs.unchanged(from, to).forEach(this::passOver);
            return changed.isEmpty() || ingest(changed, inputs.catalog(from, to)) ? to : from;
        }

        /** A pass ends with a folder if it can: a run whose files fall into two passes is read twice. */
        private boolean isFull(List<Source> changed, Source next) {
            return changed.size() >= capacity
                    && (changed.size() == 2 * capacity
                            || !changed.get(changed.size() - 1).folder().equals(next.folder()));
        }

        private void passOver(Unchanged file) {
            summary.unchanged(new IngestSummary.FileResult(file.name(), file.status(), file.message()));
            Map<String, String> ofRun = file.runId() == null ? null : storedLabels.get(file.runId());
            String conflict = ofRun == null ? null : RunLabels.notApplied(givenLabels, ofRun);
            if (conflict != null) {
                summary.note("files that were ingested before keep their labels: " + conflict);
            }
        }

        /** False if another writer came between. */
        private boolean ingest(List<Source> changed, Catalog catalog) {
            List<Recognition.Found> traces = new ArrayList<>();
            List<FileEntry> others = new ArrayList<>();
            List<FileEntry> containers = new ArrayList<>();
            Committer committer = new Committer(lake, snapshot, executor, summary::committed);
            try (TraceScanner scanner = new TraceScanner(walk)) {
                for (Recognition.Findings file : executor.recognise(changed, scanner)) {
                    for (Recognition.Found found : file.traces()) {
                        Source source = found.trace().source();
                        Unchanged stored = source.member() == null ? null : catalog.unchangedMember(source);
                        if (stored != null) {
                            passOver(stored);
                        } else {
                            traces.add(found);
                        }
                    }
                    others.addAll(file.others());
                    containers.addAll(file.containers());
                }
                Grouping grouping = new Grouping(traces, lake, snapshot, inputs, scanner);
                others.addAll(grouping.keptOut);
                executor.load(grouping.groups, scanner, catalog, committer);
            }
            if (!committer.conflicted()) {
                try (Batch last = new Batch(lake, catalog, options.batches())) {
                    others.forEach(last::enter);
                    containers.forEach(last::enter);
                    committer.commit(last.take());
                }
            }
            return !committer.conflicted();
        }
    }
}
