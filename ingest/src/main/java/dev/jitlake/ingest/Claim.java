package dev.jitlake.ingest;

import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.TraceReader;
import dev.jitlake.ingest.reader.NothingCompleteException;
import dev.jitlake.ingest.reader.Probe;
import dev.jitlake.ingest.reader.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A family's claim to a file.
 *
 * @param format null if the family failed before it could tell
 * @param failure why the family cannot use the file, and has no probes
 */
record Claim(
        TraceReader family,
        @Nullable String format,
        List<Probe> probes,
        @Nullable IOException failure) {
    /** Null if the file is not of the family. */
    static @Nullable Claim of(TraceReader family, Source source, byte[] head) throws IOException {
        try {
            List<Probe> probes = family.probe(source, head);
            return probes.isEmpty() ? null : new Claim(family, probes.get(0).format(), probes, null);
        } catch (NothingCompleteException e) {
            return new Claim(family, e.format(), List.of(), e);
        } catch (CorruptTraceException e) {
            if (e.mayPass()) {
                throw e;
            }
            return new Claim(family, null, List.of(), e);
        }
    }

    TraceReader.Precedence precedence() {
        return family.precedenceOf(format);
    }

    /** The claim that stands when a later family has one too. It names the other in its message. */
    Claim against(Claim later, Source source) {
        boolean stands = precedence() == TraceReader.Precedence.FIRST || later.failure != null;
        return stands ? naming(later, source) : later.naming(this, source);
    }

    private Claim naming(Claim loser, Source source) {
        String remark = "also holds " + loser.describe() + ", which is not read; save the two outputs apart";
        if (failure != null) {
            String message = failure.getMessage() + "; " + remark;
            IOException both = format == null
                    ? new CorruptTraceException(source, message)
                    : new NothingCompleteException(format, message);
            return new Claim(family, format, probes, both);
        }
        List<Probe> remarked = new ArrayList<>(probes);
        remarked.set(0, probes.get(0).withRemark(remark));
        return new Claim(family, format, remarked, null);
    }

    private String describe() {
        return (format == null ? "another format" : format)
                + (failure == null ? "" : " (" + failure.getMessage() + ")");
    }
}
