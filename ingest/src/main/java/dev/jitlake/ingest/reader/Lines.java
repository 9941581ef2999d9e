package dev.jitlake.ingest.reader;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** The lines of a text in UTF-8, or in UTF-16 with a byte-order mark, as Windows redirection writes it. */
public final class Lines {
    /** The longest real lines have a few thousand characters. */
    public static final int MAX_CHARS = 1 << 22;

    private static final Pattern COLOUR = Pattern.compile("\\e\\[[0-9;]*+[mK]");

    private final Content content;
    private final int maxChars;
    private final Reader reader;
    private final char[] buffer = new char[1 << 13];
    private final StringBuilder line = new StringBuilder();
    private int at;
    private int end;
    private long number;
    private long blankLines;
    private boolean terminated = true;

    public Lines(Content content) throws IOException {
        this(content, MAX_CHARS);
    }

    /** For a format that has a whole document on a line. */
    public Lines(Content content, int maxChars) throws IOException {
        this.maxChars = maxChars;
        this.content = content;
        this.reader = decode(content);
    }

    /** The text of some bytes, for a format that is not made of lines. */
    public static Reader decode(InputStream bytes) throws IOException {
        BOMInputStream in = BOMInputStream.builder()
                .setInputStream(bytes)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        return new InputStreamReader(in, Objects.requireNonNullElse(in.getBOMCharsetName(), UTF_8.name()));
    }

    /** Whether a file that begins with these bytes may be a text. */
    public static boolean isText(byte[] head) {
        boolean isUtf16 = head.length > 1 && (head[0] & 0xFE) == 0xFE && (head[0] ^ head[1]) == 1;
        return isUtf16 || IntStream.range(0, Math.min(head.length, 256)).noneMatch(at -> head[at] == 0);
    }

    /** A line without the colours that shells and build logs add, and with plain spaces for a web page's. */
    public static String plain(String line) {
        return (line.indexOf('\u001B') < 0 ? line : COLOUR.matcher(line).replaceAll("")).replace('\u00A0', ' ');
    }

    /** The next line without its LF, CRLF or CR; null at the end. */
    public @Nullable String next() throws IOException {
        line.setLength(0);
        if (blankLines > 0) {
            blankLines--;
            return finish();
        }
        while (at < end || fill()) {
            int from = at;
            while (at < end && buffer[at] != '\n' && buffer[at] != '\r') {
                at++;
            }
            line.append(buffer, from, at - from);
            if (line.length() > maxChars) {
                number++;
                throw corrupt("longer than " + maxChars + " characters, the limit");
            } else if (at < end) {
                skipLineEnd();
                return finish();
            }
        }
        if (line.isEmpty()) {
            return null;
        }
        terminated = false;
        return finish();
    }

    /** A text that was converted twice has several CRs before each LF. */
    private void skipLineEnd() throws IOException {
        long returns = 0;
        while ((at < end || fill()) && buffer[at] == '\r') {
            at++;
            returns++;
        }
        if (at < end && buffer[at] == '\n') {
            at++;
        } else {
            blankLines = returns - 1;
        }
    }

    private boolean fill() throws IOException {
        at = 0;
        end = Math.max(0, reader.read(buffer));
        return end > 0;
    }

    private String finish() {
        number++;
        return line.toString();
    }

    /** False if the last line read lacked a line end, and so may be cut short. */
    public boolean isTerminated() {
        return terminated;
    }

    /** Whether the text, read to its end, stopped within a line or within its compressed stream. */
    public boolean isCutShort() {
        return !terminated || content.cutShort();
    }

    /** Of the last line read, from 1. */
    public long number() {
        return number;
    }

    /** The position of the last line read, for messages. */
    public String position() {
        return "line " + number;
    }

    public CorruptTraceException corrupt(String cause) {
        return new CorruptTraceException(content.source(), position(), cause);
    }
}
