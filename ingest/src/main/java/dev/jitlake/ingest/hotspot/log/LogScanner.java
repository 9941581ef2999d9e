package dev.jitlake.ingest.hotspot.log;

import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.reader.Trace;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Splits a log into elements. The VM writes one to a line but not always legal XML, so this works on bytes and looks
 * at no more of an element than is asked for.
 */
public final class LogScanner {
    /** The longest real lines are class paths in the header. */
    private static final int MAX_LINE_BYTES = 16 << 20;

    /** Beyond one step of the input, for the line that has begun. */
    private static final int SPARE_BYTES = 1 << 12;

    /** Room for a few keys pressed in an editor, and too little for a lost element's name and an attribute. */
    private static final int MAX_STRAY_BYTES = 8;

    /** What may stand between the elements. */
    enum Mode {
        /** Anything: the header, and the raw text of a fragment. */
        ANYTHING,
        /** The VM's other output, which it escapes. */
        ESCAPED_TEXT,
        /** Nothing. */
        ELEMENTS
    }

    /** The current element. */
    final Element element;

    Mode mode = Mode.ANYTHING;

    final Source source;

    /** Null if all there is to read is in the buffer. */
    private final @Nullable LogInput input;

    private byte[] buffer;
    private int lineStart;
    private int next;
    private int limit;
    private long line;
    private boolean wantsText;
    private long firstStrayLine;

    public LogScanner(Content content) {
        this(content.source(), new LogInput(content), new byte[LogInput.STEP_BYTES + SPARE_BYTES]);
    }

    private LogScanner(Source source, @Nullable LogInput input, byte[] buffer) {
        this.source = source;
        this.input = input;
        this.buffer = buffer;
        this.element = new Element(this);
    }

    /** A scanner for a stretch of whole lines from among this log's tasks. */
    LogScanner over(byte[] stretch, int length) {
        LogScanner scanner = new LogScanner(source, null, stretch);
        scanner.limit = length;
        scanner.mode = Mode.ELEMENTS;
        scanner.line = 1; // None of them is the file's first.
        return scanner;
    }

    /** How many lines a stretch had, once {@link #next} has found its end. */
    long linesOfStretch() {
        return line - 2;
    }

    /** Gives back all that follows the current element. The scanner goes on where the caller leaves the input. */
    LogInput release() {
        Objects.requireNonNull(input).giveBack(Arrays.copyOfRange(buffer, next, limit), 0, limit - next);
        limit = next;
        return input;
    }

    void skipLines(long count) {
        line += count;
    }

    long bytesRead() {
        return Objects.requireNonNull(input).position() - (limit - next);
    }

    /** Moves to the next element. A last line that is cut short is not one. */
    Tag next() throws CorruptTraceException {
        while (true) {
            lineStart = next;
            int end = lineEnd();
            Tag whole = isPlainElement(end) ? element.at(buffer, lineStart, end) : amongStrays(end);
            if (whole != null) {
                next = Math.min(next, limit);
                return whole;
            } else if (next > limit) {
                next = limit;
                return Tag.END;
            } else if (end > lineStart) {
                Tag tag = oddLine(end);
                if (tag != Tag.TEXT || mode == Mode.ANYTHING || wantsText) {
                    return tag;
                }
            }
        }
    }

    private boolean isPlainElement(int end) {
        return end - lineStart > 2
                && buffer[lineStart] == '<'
                && buffer[lineStart + 1] != '<'
                && buffer[end - 1] == '>'
                && buffer[end - 2] != '>';
    }

    /** The line's element, if it is whole and only stray characters stand around it. */
    private @Nullable Tag amongStrays(int end) {
        int open = ByteSearch.find(buffer, lineStart, end, '<');
        open += open + 1 < end && buffer[open + 1] == '<' ? 1 : 0;
        int close = open;
        for (boolean isQuoted = false; close < end && (isQuoted || buffer[close] != '>'); close++) {
            isQuoted ^= buffer[close] == '\'';
        }
        // Before an element the VM's other output may stand, and on the first line a byte-order mark.
        boolean mayLead = (mode == Mode.ESCAPED_TEXT || line == 1) && hasNoBrackets(lineStart, open);
        if (close >= end || !isStray(close + 1, end) || !(mayLead || isStray(lineStart, open))) {
            return null;
        } else if (close + 1 < end || !mayLead) {
            passOverStray();
        }
        return element.at(buffer, open, close + 1);
    }

    private boolean isStray(int from, int to) {
        return to - from <= 1 || (to - from <= MAX_STRAY_BYTES && hasNoBrackets(from, to));
    }

    private boolean hasNoBrackets(int from, int to) {
        return ByteSearch.find(buffer, from, to, '<', '>') >= to;
    }

    private void passOverStray() {
        firstStrayLine = firstStrayLine == 0 ? line : firstStrayLine;
    }

    boolean hasStrays() {
        return firstStrayLine > 0;
    }

    /** Tells the user if the file has been edited. */
    public void reportStrays(Trace file) {
        if (hasStrays()) {
            file.remark("line " + firstStrayLine + ": passed over stray characters outside the elements");
        }
    }

    /** Passes on the VM's output up to the first element that matters, which {@link #next} then gives. */
    void readLeadingText(Consumer<String> lines) throws CorruptTraceException {
        wantsText = true;
        Tag tag = next();
        for (; tag == Tag.TEXT || tag == Tag.OTHER; tag = next()) {
            if (tag == Tag.TEXT) {
                lines.accept(element.line());
            }
        }
        wantsText = false;
        next = lineStart;
        line--;
    }

    /** Finds the end of the line that goes on at {@link #next}, less any white space there. At the file's end, {@code next > limit}. */
    private int lineEnd() throws CorruptTraceException {
        line++;
        int end = ByteSearch.find(buffer, next, limit, '\n', '\0');
        if (end >= limit || buffer[end] == 0) {
            end = lineEndAfterRefill(end);
        }
        next = end + 1;
        while (end > lineStart && (buffer[end - 1] == '\r' || buffer[end - 1] == ' ' || buffer[end - 1] == '\t')) {
            end--;
        }
        return end;
    }

    private int lineEndAfterRefill(int found) throws CorruptTraceException {
        int end = found;
        while (end >= limit) {
            int searched = limit - lineStart;
            if (!refill()) {
                return limit;
            }
            end = ByteSearch.find(buffer, searched, limit, '\n', '\0');
        }
        if (buffer[end] == 0) {
            throw corrupt("a NUL byte, which the VM never writes");
        }
        return end;
    }

    private boolean refill() throws CorruptTraceException {
        int kept = limit - lineStart;
        if (input == null) {
            return false;
        } else if (lineStart > 0) {
            System.arraycopy(buffer, lineStart, buffer, 0, kept);
        } else if (kept >= MAX_LINE_BYTES) {
            throw corrupt("a line is longer than " + (MAX_LINE_BYTES >> 20) + " MB, the limit");
        }
        if (kept + LogInput.STEP_BYTES + ByteSearch.PADDING > buffer.length) {
            buffer = Arrays.copyOf(buffer, 2 * kept + LogInput.STEP_BYTES + ByteSearch.PADDING);
        }
        lineStart = 0;
        int count = input.read(buffer, kept);
        limit = kept + Math.max(count, 0);
        return count >= 0;
    }

    private Tag oddLine(int end) throws CorruptTraceException {
        int open = Math.min(end, ByteSearch.find(buffer, lineStart, end, '<', '>'));
        if (mode == Mode.ANYTHING) {
            // An element follows the text of the VM's arguments.
            element.textAt(buffer, lineStart, open);
            return Tag.TEXT;
        } else if (isStray(lineStart, end) && (mode == Mode.ELEMENTS || open < end)) {
            passOverStray();
            element.textAt(buffer, lineStart, open);
            return Tag.TEXT;
        } else if (open == lineStart && buffer[open] == '<') {
            return continued(end);
        } else if (mode == Mode.ELEMENTS) {
            throw corrupt("text where an element should be");
        } else if (open == end) {
            element.textAt(buffer, lineStart, end);
            return Tag.TEXT;
        } else if (buffer[open] == '<' && buffer[end - 1] == '>') {
            return element.at(buffer, open, end);
        }
        throw corrupt("the end of an element without its start");
    }

    /** The VM copies a line break in a class name, or in a failure's reason, into the attribute. */
    private Tag continued(int firstEnd) throws CorruptTraceException {
        long firstLine = line;
        int end = firstEnd;
        while (buffer[end - 1] != '>') {
            int done = next - lineStart;
            end = lineEnd();
            if (next > limit) {
                next = limit;
                return Tag.END;
            } else if (buffer[lineStart + done] == '<') {
                break;
            }
        }
        Tag tag = element.at(buffer, lineStart, end);
        if (tag != Tag.FAILURE && !element.breaksOnlyInNames()) {
            line = firstLine;
            throw corrupt("an element is not closed");
        }
        return tag;
    }

    /** Reads on to the end of the file, which must hold nothing more. */
    void expectEnd() throws CorruptTraceException {
        mode = Mode.ANYTHING;
        for (Tag tag = next(); tag != Tag.END; tag = next()) {
            if (tag != Tag.TEXT || next - lineStart > MAX_STRAY_BYTES) {
                throw corrupt("more follows the end of the log; if logs were joined, split them");
            }
            passOverStray();
        }
    }

    public String position() {
        return "line " + line;
    }

    public CorruptTraceException corrupt(String cause) {
        return new CorruptTraceException(source, position(), cause);
    }
}
