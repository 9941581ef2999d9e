package dev.jitlake.ingest;

import dev.jitlake.ingest.Recognition.Found;
import dev.jitlake.ingest.reader.Probe;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.reader.Trace;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A recognised trace on its way between the processes of a cluster.
 *
 * @param family its position in {@link Families}
 * @param within the file to recognise again before the trace is read; null if source and probe have travelled whole
 */
record Sighting(
        int family, Source source, Probe probe, @Nullable Source within) implements Serializable {
    static Sighting of(Found found, Source file, Session session) {
        Source source = found.trace().source();
        Probe probe = found.trace().probe();
        int family = session.families.indexOf(found.family());
        if (source.member() == null && (probe.detail() == null || probe.detail() instanceof Serializable)) {
            return new Sighting(family, source, probe, null);
        }
        Probe bare = new Probe(probe.format(), probe.key(), probe.startedAt(), probe.identity(), null, null);
        return new Sighting(family, source, bare, file);
    }

    /** The trace for planning, which opens nothing. */
    Found asFound(Session session) {
        return new Found(session.families.get(family), new Trace(source, probe));
    }

    /** The trace for reading; null if its file has changed so that it is not the one that was planned. */
    @Nullable
    Trace reopen(Session session) {
        if (within == null) {
            return new Trace(source, probe);
        }
        Trace trace = session.tracesIn(within).get(source.name());
        return trace != null && trace.probe().identity().equals(probe.identity())
                ? new Trace(trace.source(), trace.probe())
                : null;
    }
}
