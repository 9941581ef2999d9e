package dev.jitlake.ingest.scan;

import dev.jitlake.ingest.catalog.FileEntry;
import dev.jitlake.ingest.reader.Setting;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.reader.Spool;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.ingest.reader.TraceReader;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds the traces in files. It owns the readers and what was unpacked, for the threads of one process and one pass. */
public final class TraceScanner implements AutoCloseable {
    private final FolderWalk walk;
    private final List<TraceReader> readers = Readers.create();
    private final Spool spool = new Spool();
    private final Map<Unpacked, Map<String, Trace>> archives = new ConcurrentHashMap<>();
    private final Map<String, Setting> ofFolders = new ConcurrentHashMap<>();

    /** The members of an archive take on its setting. */
    private record Unpacked(String path, Setting setting) {}

    public TraceScanner(FolderWalk walk) {
        this.walk = walk;
    }

    /** In the same order in every process. */
    public List<TraceReader> readers() {
        return readers;
    }

    public Recognition.Findings recognise(Source file) {
        return Recognition.of(file, readers, spool, walk.given());
    }

    /** A file's traces by name. An archive is unpacked only once. */
    public Map<String, Trace> tracesIn(Source file) {
        return archives.computeIfAbsent(new Unpacked(file.path(), file.setting()), key -> byName(recognise(file)));
    }

    private static Map<String, Trace> byName(Recognition.Findings findings) {
        Map<String, Trace> traces = new HashMap<>();
        findings.traces().forEach(found -> traces.put(found.trace().source().name(), found.trace()));
        return traces;
    }

    /** On a cluster, the content of a member, or a text without its prefixes, has stayed with the task that unpacked it. */
    public Trace readable(Trace trace) {
        Source source = trace.source();
        Source file = source.opener() instanceof Source.Unreadable
                ? FolderWalk.again(walk.stores(), source.path(), Setting.NONE)
                : null;
        return file == null ? trace : tracesIn(file).getOrDefault(source.name(), trace);
    }

    /**
     * The trace behind a stored entry, or null if that content is no longer there.
     *
     * @param ofInput the file's setting if it is an input of this ingest
     */
    public @Nullable Trace reopen(FileEntry entry, @Nullable Setting ofInput) {
        String path = entry.row().path;
        Setting setting = ofInput != null
                ? ofInput
                : ofFolders.computeIfAbsent(Source.folderOf(path), walk::within).with(walk.given());
        Source file = FolderWalk.again(walk.stores(), path, setting);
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
            readers.forEach(TraceReader::close);
        }
    }
}
