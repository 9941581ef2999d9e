package dev.jitlake.ingest.dotnet.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.jitlake.ingest.dotnet.listing.Outline;
import dev.jitlake.ingest.dotnet.listing.TimeLog;
import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.Lines;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.reader.Spool;
import java.io.IOException;
import java.io.SequenceInputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** Takes apart a file to which several processes have written, into one text in UTF-8 for each. */
final class ProcessTexts {
    /** Processes that run side by side take turns in a time log, so lines are gathered before they are written. */
    private static final int BATCH_CHARS = 1 << 23;

    private final Spool spool;
    private final Map<Integer, Source.Opener> texts = new TreeMap<>();
    private final Map<Integer, StringBuilder> batch = new HashMap<>();
    private int batchChars;
    private String header = "";

    private ProcessTexts(Spool spool) {
        this.spool = spool;
    }

    /** By the number of the process, from 0. */
    static Map<Integer, Source.Opener> of(Source source, Outline outline, Spool spool) throws IOException {
        try (Content content = source.open()) {
            return new ProcessTexts(spool).copy(new Lines(content), outline);
        }
    }

    private Map<Integer, Source.Opener> copy(Lines lines, Outline outline) throws IOException {
        int process = 0;
        long number = 0;
        for (String line = lines.next(); line != null; line = lines.next(), number++) {
            if (!outline.isTimeLogOfSeveral()) {
                process += process < outline.starts.size() && outline.starts.get(process) == number ? 1 : 0;
            } else if (TimeLog.headerOf(line) != null) {
                header = line + "\n";
                continue;
            } else if (header.isEmpty()) {
                continue;
            } else {
                process = requireNonNullElse(outline.processOfRow(line), process);
            }
            add(process, lines.isTerminated() ? line + "\n" : line);
        }
        if (lines.isCutShort() && lines.isTerminated()) {
            // The compressed stream broke off between two lines: the last text must not look whole.
            add(process, " ");
        }
        writeBatch();
        return texts;
    }

    private void add(int process, String text) {
        batch.computeIfAbsent(process, unused -> new StringBuilder(texts.containsKey(process) ? "" : header))
                .append(text);
        batchChars += text.length();
        if (batchChars > BATCH_CHARS) {
            writeBatch();
        }
    }

    private void writeBatch() {
        batch.forEach((process, text) -> texts.merge(process, spooled(text.toString(), spool), ProcessTexts::joined));
        batch.clear();
        batchChars = 0;
    }

    /** The text after a line of its own, so that its hash differs from that of an equal one. */
    static Source.Opener signed(Source.Opener text, String line, Spool spool) {
        return joined(spooled(line + "\n", spool), text);
    }

    private static Source.Opener spooled(String text, Spool spool) {
        try (Spool.Member member = spool.newMember()) {
            byte[] bytes = text.getBytes(UTF_8);
            member.write(bytes, bytes.length);
            return member.opener();
        }
    }

    /** The pieces are zstd frames, and frames in a row are one stream. */
    private static Source.Opener joined(Source.Opener first, Source.Opener second) {
        return () -> new SequenceInputStream(first.open(), second.open());
    }
}
