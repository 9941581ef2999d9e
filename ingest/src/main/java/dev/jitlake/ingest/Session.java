package dev.jitlake.ingest;

import dev.jitlake.ingest.trace.Family;
import dev.jitlake.ingest.trace.Setting;
import dev.jitlake.ingest.trace.Source;
import dev.jitlake.ingest.trace.Trace;
import dev.jitlake.lake.Lake;
import dev.jitlake.lake.Snapshot;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What the threads share during one pass over the inputs, which is planned on one snapshot. */
final class Session implements AutoCloseable {
    final Lake lake;
    final IngestOptions options;
    final Tally tally;
    final Catalog catalog;
    final Committer committer;
    private final List<Family> families = Families.create();
    private final Spool spool = new Spool();
    private final Map<String, Recognition> archives = new ConcurrentHashMap<>();

    /** Set when a batch lost to another writer, so that the rest must be planned again. */
    volatile boolean conflicted;

    Session(Lake lake, IngestOptions options, Tally tally) {
        Snapshot snapshot = lake.snapshot();
        this.lake = lake;
        this.options = options;
        this.tally = tally;
        this.catalog = new Catalog(lake, snapshot, options.sizeSources());
        this.committer = new Committer(lake, snapshot);
    }

    Recognition recognise(Source file) {
        return new Recognition(file, families, spool, options.setting());
    }

    /** The trace behind a stored entry, or null if that content is no longer there. */
    @Nullable
    Trace reopen(FileEntry entry) {
        Source file = Discovery.again(
                entry.row().path,
                new Setting(
                        Map.of(),
                        options.setting().classpath(),
                        options.setting().modules()));
        if (file == null) {
            return null;
        }
        Recognition found = entry.row().member == null
                ? recognise(file)
                : archives.computeIfAbsent(file.path(), path -> recognise(file));
        for (Recognition.Found one : found.traces) {
            Trace trace = new Trace(one.trace().source(), one.trace().probe());
            try {
                if (trace.source().name().equals(entry.name()) && trace.hash().equals(entry.row().contentHash)) {
                    return trace;
                }
            } catch (IOException e) {
                return null;
            }
        }
        return null;
    }

    @Override
    public void close() {
        try (spool) {
            families.forEach(Family::close);
        }
    }
}
