package dev.jitlake.ingest.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.Lines;
import dev.jitlake.ingest.reader.Probe;
import dev.jitlake.ingest.reader.ProcessSlices;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.reader.Spool;
import dev.jitlake.ingest.reader.TraceReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the reader of a file, or of each console that was collected in it. */
record ContentSearch(List<TraceReader> readers, Spool spool) {
    private static final int HEAD_BYTES = 8192;

    /** As when a build's log shows Compose, which shows timestamps. */
    private static final int MAX_PREFIXES = 3;

    /**
     * What a reader takes for its own.
     *
     * @param writer the name in the prefixes; empty if they have none
     */
    record Hit(String writer, Source.Opener content, FormatMatch match) {
        /** As one of several in a file. */
        Source within(Source file) {
            return file.inside("output of " + (writer.isEmpty() ? "the rest" : writer.replace('/', ' ')), content);
        }
    }

    static byte[] headOf(Source source) throws IOException {
        try (Content content = source.open()) {
            return content.readNBytes(HEAD_BYTES);
        }
    }

    /** Nothing if no reader knows the file. */
    List<Hit> in(Source source, byte[] head) throws IOException {
        List<Hit> hits = new ArrayList<>();
        Set<String> identities = new HashSet<>();
        for (Hit hit : search(source, head, 0)) {
            List<Probe> probes = hit.match.probes();
            hits.add(probes.isEmpty() || identities.add(probes.get(0).identity()) ? hit : signed(hit, source));
        }
        return hits;
    }

    /** Beyond its head, a file is searched for prefixes only if it had one already, or if no reader knows it. */
    private List<Hit> search(Source source, byte[] head, int stripped) throws IOException {
        boolean mayHavePrefix = stripped < MAX_PREFIXES && Lines.isText(head);
        LinePrefix prefix = !mayHavePrefix ? null : stripped == 0 ? Consoles.prefixIn(head) : Consoles.prefixIn(source);
        CorruptTraceException fault = null;
        try {
            List<Hit> hits = behind(prefix, source, stripped);
            if (!hits.isEmpty()) {
                return hits;
            }
        } catch (CorruptTraceException e) {
            fault = e;
        }
        // What looked like a prefix may be the first column of a table.
        FormatMatch match = fault == null || prefix == LinePrefix.COMPOSE ? match(source, head) : null;
        if (match != null) {
            return List.of(new Hit("", source.opener(), match));
        } else if (fault != null) {
            throw fault;
        }
        return mayHavePrefix && stripped == 0 && prefix == null
                ? behind(Consoles.prefixIn(source), source, stripped)
                : List.of();
    }

    private List<Hit> behind(@Nullable LinePrefix prefix, Source source, int stripped) throws IOException {
        List<Hit> hits = new ArrayList<>();
        Map<String, Source.Opener> consoles = prefix == null ? Map.of() : Consoles.of(source, prefix, spool);
        for (Map.Entry<String, Source.Opener> console : consoles.entrySet()) {
            Source text = source.reading(console.getValue());
            for (Hit hit : search(text, headOf(text), stripped + 1)) {
                hits.add(new Hit((console.getKey() + " " + hit.writer).strip(), hit.content, hit.match));
            }
        }
        return hits;
    }

    /** Replicas of a deterministic program print the same, and each is a run, not a copy. */
    private Hit signed(Hit hit, Source file) throws IOException {
        byte[] signature = (ProcessSlices.SIGNATURE + hit.writer + "\n").getBytes(UTF_8);
        Source text = file.reading(() -> new SequenceInputStream(
                new ByteArrayInputStream(signature), file.reading(hit.content).open()));
        FormatMatch match = FormatMatch.of(hit.match.reader(), text, headOf(text));
        return match == null ? hit : new Hit(hit.writer, text.opener(), match.signed(hit.writer));
    }

    private @Nullable FormatMatch match(Source source, byte[] head) throws IOException {
        FormatMatch match = null;
        for (TraceReader reader : readers) {
            FormatMatch own = FormatMatch.of(reader, source, head);
            if (own != null) {
                match = match == null ? own : match.against(own, source);
                if (own.precedence() == TraceReader.Precedence.ALONE) {
                    break;
                }
            }
        }
        return match;
    }
}
