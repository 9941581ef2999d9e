package dev.jitlake.ingest.scan;

import dev.jitlake.ingest.catalog.FileEntry;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.NothingCompleteException;
import dev.jitlake.ingest.reader.Probe;
import dev.jitlake.ingest.reader.Setting;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.reader.Spool;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.ingest.reader.TraceReader;
import dev.jitlake.schemas.FileStatus;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Looks into one file, and through it if it is a container, to find the traces. */
public final class Recognition {
    private static final int MAX_NESTING = 4;
    private static final Map<String, String> UNREAD_PACKINGS =
            Map.of("BZh", "bzip2", "\u00FD7zXZ", "xz", "7z\u00BC\u00AF", "7z", "\4\"M\30", "lz4");

    /** A trace and the reader that reads it. */
    public record Found(TraceReader reader, Trace trace) {}

    /**
     * What one or more files hold.
     *
     * @param others the entries of the files that are no traces
     * @param containers the entries of the archives, to be committed after those of their members
     */
    public record Findings(List<Found> traces, List<FileEntry> others, List<FileEntry> containers) {}

    private final List<Found> traces = new ArrayList<>();
    private final List<FileEntry> others = new ArrayList<>();
    private final List<FileEntry> containers = new ArrayList<>();
    private final List<TraceReader> readers;
    private final Spool spool;
    private final Setting given;
    private final AtomicLong unpackedBytes = new AtomicLong();

    private Recognition(List<TraceReader> readers, Spool spool, Setting given) {
        this.readers = readers;
        this.spool = spool;
        this.given = given;
    }

    static Findings of(Source file, List<TraceReader> readers, Spool spool, Setting given) {
        Recognition recognition = new Recognition(readers, spool, given);
        recognition.look(file, 0);
        return new Findings(recognition.traces, recognition.others, recognition.containers);
    }

    private void look(Source source, int nesting) {
        try {
            byte[] head = ContentSearch.headOf(source);
            if (Archive.isZip(head) || Archive.isTar(head)) {
                unpack(source, head, nesting);
            } else if (!Manifest.isBookkeeping(source.fileName()) && !probe(source, head)) {
                others.add(FileEntry.of(source, FileStatus.SKIPPED, whyUnknown(source, head)));
            }
        } catch (IOException | RuntimeException e) {
            fail(source, e);
        }
    }

    private void fail(Source source, Exception cause) {
        if (cause instanceof NothingCompleteException cut) {
            FileEntry entry = FileEntry.of(source, FileStatus.PARTIAL, cut.getMessage());
            entry.row().format = cut.format();
            others.add(entry);
        } else {
            others.add(FileEntry.of(source, FileStatus.REJECTED, null).because(cause));
        }
    }

    private void unpack(Source source, byte[] head, int nesting) throws CorruptTraceException {
        if (nesting == MAX_NESTING) {
            throw new CorruptTraceException(
                    source, "archives are nested more than " + MAX_NESTING + " deep, the limit");
        }
        if (source.fileName().endsWith(".jar")) {
            // Applications lie beside their traces, and their classes are not worth a row each.
            others.add(FileEntry.of(
                    source, FileStatus.SKIPPED, "a jar; --classpath takes bytecode sizes and source lines from one"));
            return;
        }
        Archive archive = new Archive(source, spool, unpackedBytes);
        for (Source member : archive.unpack(Archive.isZip(head), given)) {
            look(member, nesting + 1);
        }
        String cutAt = archive.cutAt();
        container(source, cutAt == null ? null : cutAt + ": the archive is cut short; kept the members up to there");
    }

    private boolean probe(Source source, byte[] head) throws IOException {
        // Side files come first, since some probes read a text to its end.
        for (TraceReader reader : readers) {
            String sideFormat = reader.sideFile(source, head);
            if (sideFormat != null) {
                FileEntry entry = FileEntry.of(source, FileStatus.OK, null);
                entry.row().format = sideFormat;
                others.add(entry);
                return true;
            }
        }
        List<ContentSearch.Hit> hits = new ContentSearch(readers, spool).in(source, head);
        for (ContentSearch.Hit hit : hits) {
            accept(hit.match(), hits.size() == 1 ? source.reading(hit.content()) : hit.within(source));
        }
        if (hits.size() > 1) {
            container(source, null);
        }
        return !hits.isEmpty();
    }

    private void accept(FormatMatch match, Source source) {
        if (match.failure() != null) {
            fail(source, match.failure());
            return;
        }
        for (Probe probe : match.probes()) {
            Probe.Slice slice = probe.slice();
            Source own = slice == null ? source : source.inside(slice.name(), slice.content());
            traces.add(new Found(match.reader(), new Trace(own, probe)));
        }
        if (match.probes().get(0).slice() != null) {
            container(source, null);
        }
    }

    private void container(Source source, @Nullable String damage) {
        FileEntry entry = FileEntry.of(source, damage == null ? FileStatus.OK : FileStatus.PARTIAL, damage);
        entry.row().format = FileEntry.CONTAINER;
        containers.add(entry);
    }

    private static String whyUnknown(Source source, byte[] head) {
        if (head.length == 0) {
            return source.fileName().endsWith(".jfr")
                    ? "empty; a killed VM leaves its recording in the JFR repository folder, one file per chunk"
                    : "empty";
        }
        for (Map.Entry<String, String> packing : UNREAD_PACKINGS.entrySet()) {
            if (Archive.startsWith(head, 0, packing.getKey())) {
                return "packed with " + packing.getValue() + "; jitlake reads gzip, zstd, zip and tar";
            }
        }
        return "not a format that jitlake reads";
    }
}
