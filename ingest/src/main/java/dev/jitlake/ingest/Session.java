package dev.jitlake.ingest;

import dev.jitlake.ingest.reader.TraceReader;
import dev.jitlake.ingest.reader.Setting;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.reader.Spool;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.lake.Lake;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What the threads of one process share during one pass over the inputs, which is planned on one snapshot. */
final class Session implements AutoCloseable {
    final Stores stores;
    final Lake lake;
    final IngestOptions options;
    final Tally tally;
    final Catalog catalog;
    final List<TraceReader> families = Families.create();
    private final Spool spool = new Spool();
    private final Map<Unpacked, Map<String, Trace>> archives = new ConcurrentHashMap<>();
    private final Map<String, Setting> ofFolders = new ConcurrentHashMap<>();

    /** The members of an archive take on its setting. */
    private record Unpacked(String path, Setting setting) {}

    Session(Stores stores, Lake lake, IngestOptions options, Tally tally, Catalog catalog) {
        this.stores = stores;
        this.lake = lake;
        this.options = options;
        this.tally = tally;
        this.catalog = catalog;
    }

    Recognition.Findings recognise(Source file) {
        return Recognition.of(file, families, spool, options.setting());
    }

    /** A file's traces by name. An archive is unpacked only once. */
    Map<String, Trace> tracesIn(Source file) {
        return archives.computeIfAbsent(new Unpacked(file.path(), file.setting()), key -> byName(recognise(file)));
    }

    private static Map<String, Trace> byName(Recognition.Findings findings) {
        Map<String, Trace> traces = new HashMap<>();
        findings.traces().forEach(found -> traces.put(found.trace().source().name(), found.trace()));
        return traces;
    }

    /** The trace behind a stored entry, or null if that content is no longer there. */
    @Nullable
    Trace reopen(FileEntry entry) {
        String path = entry.row().path;
        Setting setting = catalog.setting(path);
        if (setting == null) {
            FolderWalk walk = new FolderWalk(stores, lake.location(), options.setting());
            setting = ofFolders.computeIfAbsent(Source.folderOf(path), walk::within).with(options.setting());
        }
        Source file = FolderWalk.again(stores, path, setting);
        if (file == null) {
            return null;
        }
        Trace found = (entry.row().member == null ? byName(recognise(file)) : tracesIn(file)).get(entry.name());
        if (found == null) {
            return null;
        }
        Trace trace = new Trace(found.source(), found.probe());
        try {
            return trace.hash().equals(entry.row().contentHash) ? trace : null;
        } catch (IOException e) {
            return null;
        }
    }

    @Override
    public void close() {
        try (spool) {
            families.forEach(TraceReader::close);
        }
    }
}
