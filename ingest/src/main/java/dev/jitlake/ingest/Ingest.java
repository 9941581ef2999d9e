package dev.jitlake.ingest;

import dev.jitlake.ingest.dotnet.DotNet;
import dev.jitlake.ingest.hotspot.HotSpot;
import dev.jitlake.ingest.trace.Source;
import dev.jitlake.lake.Lake;
import dev.jitlake.schemas.FileStatus;
import dev.jitlake.schemas.JitlakeException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;

/** Brings files into a lake. Running it again adds only what is new, and a file that cannot be read stops no other. */
public final class Ingest {
    private static final int MAX_PLANS = 100;

    private final Lake lake;
    private final IngestOptions options;

    public Ingest(Lake lake, IngestOptions options) {
        this.lake = lake;
        this.options = options;
    }

    /** Ingests files, folders and archives. */
    public IngestSummary run(List<Path> paths) {
        HotSpot.checkClasspath(options.setting().classpath());
        DotNet.check(options.setting().modules());
        List<Source> files = new Discovery(Path.of(lake.location()), options.setting()).find(paths);
        Tally tally = new Tally();
        for (int plan = 0; plan < MAX_PLANS; plan++) {
            try (Session session = new Session(lake, options, tally)) {
                ingest(changed(files, session), session);
                if (!session.conflicted) {
                    return tally.summary();
                }
            }
        }
        throw new JitlakeException(lake.location() + ": other writers changed the same runs " + MAX_PLANS
                + " times over; try again later");
    }

    private List<Source> changed(List<Source> files, Session session) {
        List<Source> changed = new ArrayList<>();
        for (Source file : files) {
            List<FileEntry> entries = session.catalog.unchanged(file);
            if (entries.isEmpty()) {
                changed.add(file);
            }
            for (FileEntry entry : entries) {
                passOver(entry, session);
            }
        }
        return changed;
    }

    private void passOver(FileEntry entry, Session session) {
        if (!entry.isContainer() || entry.row().status != FileStatus.OK) {
            session.tally.unchanged(entry);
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

    private void ingest(List<Source> files, Session session) {
        List<Recognition.Found> traces = new ArrayList<>();
        List<FileEntry> others = new ArrayList<>();
        List<FileEntry> containers = new ArrayList<>();
        for (Recognition file : recognise(files, session)) {
            for (Recognition.Found found : file.traces) {
                Source source = found.trace().source();
                FileEntry stored = source.member() == null ? null : session.catalog.unchangedMember(source);
                if (stored == null) {
                    traces.add(found);
                } else {
                    passOver(stored, session);
                }
            }
            others.addAll(file.others);
            containers.addAll(file.containers);
        }
        read(Group.of(traces, session.catalog), traces.size(), session);
        if (!session.conflicted) {
            others.addAll(containers);
            try (Batch last = new Batch(session)) {
                for (FileEntry entry : others) {
                    last.changes().result(entry, session.catalog);
                }
                last.commit();
            }
        }
    }

    private Collection<Recognition> recognise(List<Source> files, Session session) {
        Queue<Recognition> recognised = new ConcurrentLinkedQueue<>();
        AtomicLong done = new AtomicLong();
        Workers<Source> workers = new Workers<>(files);
        workers.run(options.threads(), () -> {
            for (Source file = workers.next(); file != null; file = workers.next()) {
                recognised.add(session.recognise(file));
                options.progress().update("Recognising", done.incrementAndGet(), files.size());
            }
        });
        return recognised;
    }

    private void read(List<Group> groups, int total, Session session) {
        AtomicLong done = new AtomicLong();
        Workers<Group> workers = new Workers<>(groups);
        workers.run(options.threads(), () -> {
            try (Batch batch = new Batch(session)) {
                for (Group group = workers.next(); group != null && !session.conflicted; group = workers.next()) {
                    int count = group.traces().size();
                    new GroupReading(group, session, batch).run();
                    batch.commitIfDue();
                    options.progress().update("Reading", done.addAndGet(count), total);
                }
                batch.commit();
            }
        });
    }
}
