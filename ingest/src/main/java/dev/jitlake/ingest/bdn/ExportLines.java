package dev.jitlake.ingest.bdn;

import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.Lines;
import java.io.IOException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The lines of a log or a table, without what a terminal, a web page or a CI server has added to them. */
final class ExportLines {
    private static final Pattern DECORATION = Pattern.compile("\\e\\[[0-9;]*m|^[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9:.]+Z ?");

    private final Content content;
    private final Lines lines;
    private long number;

    ExportLines(Content content) throws IOException {
        this.content = content;
        this.lines = new Lines(content);
    }

    /** Null at the end. */
    @Nullable
    String next() throws IOException {
        String raw = lines.next();
        if (raw == null) {
            return null;
        }
        number++;
        String line = raw.replace('\u00A0', ' ');
        boolean mayBeDecorated = line.indexOf('\u001B') >= 0 || line.startsWith("20");
        return mayBeDecorated ? DECORATION.matcher(line).replaceAll("") : line;
    }

    /** Of the last line read, from 1. */
    long number() {
        return number;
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
