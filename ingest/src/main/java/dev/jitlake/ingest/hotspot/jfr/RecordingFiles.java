package dev.jitlake.ingest.hotspot.jfr;

import dev.jitlake.ingest.hotspot.jfr.RecordingProbes.Part;
import dev.jitlake.ingest.hotspot.jfr.RecordingProbes.Span;
import dev.jitlake.ingest.hotspot.jfr.chunk.Chunks;
import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.Trace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** The JFR files of one process: a recording, several dumps of it, or a repository's chunks. Each chunk counts once. */
public final class RecordingFiles {
    /** The clocks of neighbouring chunks are read separately. */
    private static final long SLACK_NANOS = 1_000_000;

    public final List<Trace> traces = new ArrayList<>();

    /** The fullest copy of each chunk, by its start. */
    private final NavigableMap<Long, Span> chunks = new TreeMap<>();

    public RecordingFiles(List<Trace> files) {
        traces.addAll(files);
        traces.sort(
                Comparator.comparingLong(trace -> part(trace).chunks().get(0).startNanos()));
        for (Trace trace : traces) {
            for (Span span : part(trace).chunks()) {
                chunks.merge(span.startNanos(), span, (a, b) -> b.bytes() > a.bytes() ? b : a);
            }
        }
    }

    public Part first() {
        return part(traces.get(0));
    }

    /** Fills an empty recording. */
    public void readInto(Recording recording) throws IOException {
        Set<Long> done = new HashSet<>();
        for (Trace trace : traces) {
            long unresolved = recording.unresolved;
            try (Content content = trace.open()) {
                String damage = Chunks.read(content, chunk -> {
                    Span fullest = chunks.get(chunk.startNanos());
                    return fullest != null && chunk.usableBytes() >= fullest.bytes() && done.add(chunk.startNanos())
                            ? new ChunkEvents(chunk, recording)
                            : null;
                });
                if (damage != null) {
                    trace.partial(
                            damage + "; kept " + recording.finishedCompiles + " compilations, up to the last flush");
                }
            }
            if (recording.unresolved > unresolved) {
                trace.partial(
                        (recording.unresolved - unresolved) + " events name a method that the file does not define");
            }
        }
        Span before = null;
        for (Span span : chunks.values()) {
            if (span.isOfAsyncProfiler()) {
                continue;
            }
            if (before != null && span.startNanos() - before.endNanos() > SLACK_NANOS) {
                recording.gaps.add(new Recording.Span(before.endNanos(), span.startNanos()));
            }
            before = span;
        }
    }

    private static Part part(Trace trace) {
        return (Part) Objects.requireNonNull(trace.probe().detail());
    }
}
