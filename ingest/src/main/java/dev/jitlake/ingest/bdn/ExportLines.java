package dev.jitlake.ingest.bdn;

import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.Lines;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The lines of a log or a table, without what a terminal or a web page has added to them. */
final class ExportLines {
    private final Content content;
    private final Lines lines;

    ExportLines(Content content) throws IOException {
        this.content = content;
        this.lines = new Lines(content);
    }

    /** Null at the end. */
    @Nullable
    String next() throws IOException {
        String raw = lines.next();
        return raw == null ? null : Lines.plain(raw);
    }

    /** Of the last line read, from 1. */
    long number() {
        return lines.number();
    }

    long bytesRead() {
        return content.position();
    }

    /** False if the last line read lacked a line end, and so may be cut short. */
    boolean isTerminated() {
        return lines.isTerminated();
    }

    CorruptTraceException corrupt(long line, String cause) {
        return new CorruptTraceException(content.source(), "line " + line, cause);
    }
}
