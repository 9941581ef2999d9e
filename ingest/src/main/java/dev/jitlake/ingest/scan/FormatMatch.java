package dev.jitlake.ingest.scan;

import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.NothingCompleteException;
import dev.jitlake.ingest.reader.Probe;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.reader.TraceReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A reader's recognition of a file as its own.
 *
 * @param format null if the reader failed before it could tell
 * @param failure why the reader cannot use the file, and has no probes
 */
record FormatMatch(
        TraceReader reader,
        @Nullable String format,
        List<Probe> probes,
        @Nullable IOException failure) {
    /** Null if the file is not the reader's. */
    static @Nullable FormatMatch of(TraceReader reader, Source source, byte[] head) throws IOException {
        try {
            List<Probe> probes = reader.probe(source, head);
            return probes.isEmpty()
                    ? null
                    : new FormatMatch(reader, probes.get(0).format(), probes, null);
        } catch (NothingCompleteException e) {
            return new FormatMatch(reader, e.format(), List.of(), e);
        } catch (CorruptTraceException e) {
            if (e.mayPass()) {
                throw e;
            }
            return new FormatMatch(reader, null, List.of(), e);
        }
    }

    /** With identities that no other writer's text has. */
    FormatMatch signed(String writer) {
        List<Probe> own = probes.stream()
                .map(probe -> new Probe(
                        probe.format(),
                        probe.key(),
                        probe.startedAt(),
                        probe.identity() + "/" + writer,
                        probe.slice(),
                        probe.detail(),
                        probe.remark()))
                .toList();
        return new FormatMatch(reader, format, own, failure);
    }

    TraceReader.Precedence precedence() {
        return reader.precedenceOf(format);
    }

    /** The match that stands when a later reader has one too. It names the other in its message. */
    FormatMatch against(FormatMatch later, Source source) {
        boolean stands = precedence() == TraceReader.Precedence.FIRST || later.failure != null;
        return stands ? naming(later, source) : later.naming(this, source);
    }

    private FormatMatch naming(FormatMatch loser, Source source) {
        String remark = "also holds " + loser.describe() + ", which is not read; save the two outputs apart";
        if (failure != null) {
            String message = failure.getMessage() + "; " + remark;
            IOException both = format == null
                    ? new CorruptTraceException(source, message)
                    : new NothingCompleteException(format, message);
            return new FormatMatch(reader, format, probes, both);
        }
        List<Probe> remarked = new ArrayList<>(probes);
        remarked.set(0, probes.get(0).withRemark(remark));
        return new FormatMatch(reader, format, remarked, null);
    }

    private String describe() {
        return (format == null ? "another format" : format)
                + (failure == null ? "" : " (" + failure.getMessage() + ")");
    }
}
