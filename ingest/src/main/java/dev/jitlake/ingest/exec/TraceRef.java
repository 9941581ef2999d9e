package dev.jitlake.ingest.exec;

import dev.jitlake.ingest.reader.Probe;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.ingest.scan.Recognition.Found;
import dev.jitlake.ingest.scan.TraceScanner;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A recognised trace on its way between the processes of a cluster.
 *
 * @param reader its position in {@code Readers}
 * @param within the file to recognise again before the trace is read; null if source and probe have travelled whole
 */
record TraceRef(
        int reader, Source source, Probe probe, @Nullable Source within) implements Serializable {
    static TraceRef of(Found found, Source file, TraceScanner scanner) {
        Source source = found.trace().source();
        Probe probe = found.trace().probe();
        int reader = scanner.readers().indexOf(found.reader());
        boolean isAsOnDisk = source.member() == null && source.opener() instanceof Serializable;
        if (isAsOnDisk && (probe.detail() == null || probe.detail() instanceof Serializable)) {
            return new TraceRef(reader, source, probe, null);
        }
        Probe bare = new Probe(probe.format(), probe.key(), probe.startedAt(), probe.identity(), null, null);
        return new TraceRef(reader, source, bare, file);
    }

    /** The trace for planning, which opens nothing. */
    Found asFound(TraceScanner scanner) {
        return new Found(scanner.readers().get(reader), new Trace(source, probe));
    }

    /** The trace for reading; null if its file has changed so that it is not the one that was planned. */
    @Nullable
    Trace reopen(TraceScanner scanner) {
        if (within == null) {
            return new Trace(source, probe);
        }
        Trace trace = scanner.tracesIn(within).get(source.name());
        return trace != null && trace.probe().identity().equals(probe.identity())
                ? new Trace(trace.source(), trace.probe())
                : null;
    }
}
