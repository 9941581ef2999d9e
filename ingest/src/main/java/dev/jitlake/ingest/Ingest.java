package dev.jitlake.ingest;

import dev.jitlake.ingest.reader.Source;
import dev.jitlake.lake.Lake;
import dev.jitlake.lake.Snapshot;
import dev.jitlake.schemas.FileStatus;
import dev.jitlake.schemas.JitlakeException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Brings files into a lake. Running it again adds only what is new, and a file that cannot be read stops no other. */
public final class Ingest {
    private static final int MAX_PLANS = 100;

    /** More new files than this are ingested in several passes, which bounds the memory of a plan. */
    private static final int FILES_PER_PASS = 50_000;

    private final Lake lake;
    private final IngestOptions options;
    private final Stores stores;
    private final Crew crew;

    /** An ingest of local files, on threads. */
    public Ingest(Lake lake, IngestOptions options) {
        this(lake, options, Stores.local(), new ThreadCrew(options.threads()));
    }

    /** An ingest on a cluster, all of whose processes find the inputs and the lake in these stores. */
    public Ingest(Lake lake, IngestOptions options, Stores stores, Cluster cluster) {
        this(lake, options, stores, new ClusterCrew(cluster));
    }

    private Ingest(Lake lake, IngestOptions options, Stores stores, Crew crew) {
        this.lake = lake;
        this.options = options;
        this.stores = stores;
        this.crew = crew;
    }

    /** Ingests files, folders and archives. */
    public IngestSummary run(List<Path> paths) {
        return runOn(paths.stream().map(Path::toString).toList());
    }

    /** As {@link #run}, for paths or URLs. */
    public IngestSummary runOn(List<String> locations) {
        options.check();
        List<Source> files =
                Discovery.find(locations, new FolderWalk(stores, lake.location(), options.setting()), crew);
        Tally tally = new Tally();
        int done = 0;
        int conflicts = 0;
        do {
            int passed = pass(files, done, tally);
            done += passed;
            if (passed == 0 && ++conflicts == MAX_PLANS) {
                throw new JitlakeException(lake.location() + ": other writers changed the same runs " + MAX_PLANS
                        + " times over; try again later");
            }
        } while (done < files.size());
        Refresh left = options.refresh() ? Refresh.of(lake, lake.snapshot()) : Refresh.NONE;
        if (!left.stale().isEmpty()) {
            tally.note(left.note());
        }
        return tally.summary();
    }

    /** Ingests some files from a position on, on the latest snapshot, and returns their number; 0 after a conflict. */
    private int pass(List<Source> inputs, int from, Tally tally) {
        List<Source> files = inputs.subList(from, inputs.size());
        Snapshot snapshot = lake.snapshot();
        Refresh refresh = options.refresh() ? Refresh.of(lake, snapshot) : Refresh.NONE;
        Catalog catalog = Catalog.of(lake, snapshot, options.sizeSources(), refresh, inputs);
        try (Session session = new Session(stores, lake, options, tally, catalog)) {
            List<Source> changed = new ArrayList<>();
            int count = 0;
            while (count < files.size() && !isFull(changed, files.get(count))) {
                Source file = files.get(count++);
                List<FileEntry> entries = catalog.unchanged(file);
                if (entries.isEmpty()) {
                    changed.add(file);
                }
                for (FileEntry entry : entries) {
                    passOver(entry.row().member == null ? file.path() : entry.name(), entry, session);
                }
            }
            Committer committer = new Committer(session, snapshot, crew);
            if (!changed.isEmpty()) {
                ingest(changed, snapshot, session, committer);
            }
            return committer.conflicted() ? 0 : count;
        }
    }

    /** A pass ends with a folder if it can: a run whose files fall into two passes is read twice. */
    private static boolean isFull(List<Source> changed, Source next) {
        return changed.size() >= FILES_PER_PASS
                && (changed.size() == 2 * FILES_PER_PASS
                        || !changed.get(changed.size() - 1).folder().equals(next.folder()));
    }

    private void passOver(String name, FileEntry entry, Session session) {
        if (!entry.isContainer() || entry.row().status != FileStatus.OK) {
            session.tally.unchanged(name, entry);
        }
        Map<String, String> given = options.setting().labels();
        String runId = entry.runId();
        if (runId != null && !given.isEmpty()) {
            String conflict = Labels.notApplied(given, session.catalog.labels(runId));
            if (conflict != null) {
                session.tally.note("files that were ingested before keep their labels: " + conflict);
            }
        }
    }

    private void ingest(List<Source> files, Snapshot snapshot, Session session, Committer committer) {
        List<Recognition.Found> traces = new ArrayList<>();
        List<FileEntry> others = new ArrayList<>();
        List<FileEntry> containers = new ArrayList<>();
        for (Recognition.Findings file : crew.recognise(files, session)) {
            for (Recognition.Found found : file.traces()) {
                Source source = found.trace().source();
                FileEntry stored = source.member() == null ? null : session.catalog.unchangedMember(source);

                if (stored != null) {
                    passOver(stored.name(), stored, session);
                } else {
                    traces.add(found);
                }
            }
            others.addAll(file.others());
            containers.addAll(file.containers());
        }
        Grouping grouping = new Grouping(traces, session, snapshot);
        others.addAll(grouping.keptOut);
        crew.read(grouping.groups, session, committer);
        if (!committer.conflicted()) {
            others.addAll(containers);
            try (Batch last = new Batch(session)) {
                for (FileEntry entry : others) {
                    last.changes().result(entry, session.catalog);
                }
                committer.commit(last.take());
            }
        }
    }
}
