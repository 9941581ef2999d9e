package dev.jitlake.ingest.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.Lines;
import dev.jitlake.ingest.reader.ProcessSlices;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.reader.Spool;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Restores what each writer printed from a text whose lines have a {@link LinePrefix}, so that no reader sees one. */
final class Consoles {
    private static final int MAX_WRITERS = 500;

    /** As far as the readers look for their first line. */
    private static final long MAX_LEAD_BYTES = 16L << 20;

    private static final String XML = "<?xml ";

    private static final class Console {
        final Spool.Member member;
        final StringBuilder unwritten = new StringBuilder();

        /** By channel, the line that has begun. */
        final Map<String, StringBuilder> begun = new LinkedHashMap<>();

        Console(Spool.Member member) {
            this.member = member;
        }

        void add(LinePrefix.Piece piece, boolean endsLine, Lines lines) throws CorruptTraceException {
            StringBuilder line = begun.computeIfAbsent(piece.channel(), channel -> new StringBuilder());
            if (line.append(piece.text()).length() > Lines.MAX_CHARS) {
                throw lines.corrupt("its parts are longer than " + Lines.MAX_CHARS + " characters, the limit");
            } else if (endsLine) {
                unwritten.append(begun.remove(piece.channel())).append('\n');
            }
            if (unwritten.length() > 1 << 14) {
                flush();
            }
        }

        void finish(boolean isCutShort) {
            unwritten.append(String.join("\n", begun.values())).append(isCutShort ? ProcessSlices.CUT : "");
            flush();
        }

        private void flush() {
            byte[] bytes = unwritten.toString().getBytes(UTF_8);
            member.write(bytes, bytes.length);
            unwritten.setLength(0);
        }
    }

    private Consoles() {}

    /** The prefix that a file's first few kilobytes show. Most files are logs, and are spared the search. */
    static @Nullable LinePrefix prefixIn(byte[] head) throws IOException {
        if (new String(head, 0, Math.min(head.length, XML.length()), UTF_8).equals(XML)) {
            return null;
        }
        return LinePrefix.of(new BufferedReader(Lines.decode(new ByteArrayInputStream(head)))::readLine);
    }

    /** The same, after a build's output or whatever else may come first. */
    static @Nullable LinePrefix prefixIn(Source source) throws IOException {
        try (Content content = source.open()) {
            Lines lines = new Lines(content);
            return LinePrefix.of(() -> content.position() > MAX_LEAD_BYTES ? null : lines.next());
        } catch (CorruptTraceException e) {
            if (e.mayPass()) {
                throw e;
            }
            return null; // The faults of a file without a prefix are for its reader to name.
        }
    }

    /** The text of each writer, by its name. The lines that name none are under the empty name. */
    static Map<String, Source.Opener> of(Source source, LinePrefix prefix, Spool spool) throws IOException {
        Map<String, Console> consoles = new LinkedHashMap<>();
        try (Content content = source.open()) {
            Lines lines = new Lines(content);
            for (String line = lines.next(); line != null; line = lines.next()) {
                LinePrefix.Piece piece = prefix.strip(Lines.plain(line));
                // Docker's record says itself whether it is whole.
                boolean isWhole = lines.isTerminated()
                        || (prefix == LinePrefix.DOCKER && !piece.channel().isEmpty());
                if (consoles.size() == MAX_WRITERS && !consoles.containsKey(piece.writer())) {
                    throw lines.corrupt("holds the output of more than " + MAX_WRITERS + " containers, the limit");
                }
                consoles.computeIfAbsent(piece.writer(), writer -> new Console(spool.newMember()))
                        .add(piece, piece.endsLine() && isWhole, lines);
            }
            Map<String, Source.Opener> texts = new LinkedHashMap<>();
            consoles.forEach((writer, console) -> {
                boolean endsInRecord = prefix == LinePrefix.DOCKER && console.begun.remove("") != null;
                console.finish(content.cutShort() || endsInRecord);
                texts.put(writer, console.member.opener());
            });
            return texts;
        } finally {
            consoles.values().forEach(console -> console.member.close());
        }
    }
}
