package dev.jitlake.ingest.hotspot.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.carrotsearch.hppc.IntArrayList;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.jitlake.ingest.jvm.Escapes;
import dev.jitlake.ingest.reader.CorruptTraceException;
import org.jspecify.annotations.Nullable;

/** The element under a {@link LogScanner}. Its attributes are split off only as far as they are looked for. */
final class Element {
    private static final int MAX_ATTRIBUTES = 128;
    private static final int MAX_DIGITS = 18;

    private final LogScanner scanner;
    private final long[] keys = new long[MAX_ATTRIBUTES];
    private final int[] starts = new int[MAX_ATTRIBUTES];
    private final int[] ends = new int[MAX_ATTRIBUTES];
    private byte[] bytes = new byte[0];
    private int start;
    private int end;
    private int count;
    private int unsplit;

    /** The value that was last found. */
    private int from;

    private int to;

    Element(LogScanner scanner) {
        this.scanner = scanner;
    }

    Tag at(byte[] buffer, int elementStart, int elementEnd) {
        textAt(buffer, elementStart, elementEnd);
        unsplit = Math.min(end, ByteSearch.find(bytes, start + 1, end, ' ', '>'));
        count = 0;
        return Tag.of(ByteSearch.key(bytes, start + 1, unsplit));
    }

    void textAt(byte[] buffer, int textStart, int textEnd) {
        bytes = buffer;
        start = textStart;
        end = textEnd;
    }

    /** The whole of the element or text. */
    String line() {
        return decode(start, end);
    }

    /** Whether the element has an attribute; if so, it is the current one. */
    boolean has(Attribute attribute) throws CorruptTraceException {
        for (int i = 0; i < count || splitNext(); i++) {
            if (keys[i] == attribute.key) {
                from = starts[i];
                to = ends[i];
                return true;
            }
        }
        return false;
    }

    private boolean splitNext() throws CorruptTraceException {
        int name = unsplit;
        while (name < end && bytes[name] == ' ') {
            name++;
        }
        if (name >= end - 2) {
            return false;
        }
        int quote = ByteSearch.find(bytes, name, end, '\'');
        int close = ByteSearch.find(bytes, quote + 1, end, '\'');
        if (close >= end || quote < name + 2 || bytes[quote - 1] != '=' || count == MAX_ATTRIBUTES) {
            throw scanner.corrupt("a malformed attribute in " + excerpt(start, end));
        }
        keys[count] = ByteSearch.key(bytes, name, quote - 1);
        starts[count] = quote + 1;
        ends[count++] = close;
        unsplit = close + 1;
        return true;
    }

    /** Whether the element is well formed, with line breaks nowhere but in a class's or method's name. */
    boolean breaksOnlyInNames() throws CorruptTraceException {
        if (bytes[end - 1] != '>' || ByteSearch.find(bytes, start + 1, end, '<') < end) {
            return false;
        }
        boolean named = has(Attribute.METHOD) || has(Attribute.NAME);
        return named
                && ByteSearch.find(bytes, start, from, '\n') >= from
                && ByteSearch.find(bytes, to, end, '\n') >= end;
    }

    /** Makes an attribute that the VM always writes the current one. */
    Element require(Attribute attribute) throws CorruptTraceException {
        if (!has(attribute)) {
            throw scanner.corrupt("no " + attribute.text + " in " + excerpt(start, end));
        }
        return this;
    }

    int integer(Attribute attribute) throws CorruptTraceException {
        return require(attribute).integer();
    }

    private int integer() throws CorruptTraceException {
        long value = number(from, to);
        if (value != (int) value) {
            throw notANumber();
        }
        return (int) value;
    }

    int integer(Attribute attribute, int otherwise) throws CorruptTraceException {
        return has(attribute) ? integer() : otherwise;
    }

    long number(Attribute attribute, long otherwise) throws CorruptTraceException {
        return has(attribute) ? number(from, to) : otherwise;
    }

    /** A number with or without a fraction. NaN if it is absent, negative or in another form, such as {@code 1e+06}. */
    double decimal(Attribute attribute) throws CorruptTraceException {
        if (!has(attribute) || from == to) {
            return Double.NaN;
        }
        double digits = 0;
        double divisor = 0;
        for (int at = from; at < to; at++) {
            if (bytes[at] >= '0' && bytes[at] <= '9') {
                digits = 10 * digits + (bytes[at] - '0');
                divisor *= 10;
            } else if (divisor == 0 && (bytes[at] == '.' || bytes[at] == ',')) {
                divisor = 1;
            } else {
                return Double.NaN;
            }
        }
        return divisor == 0 ? digits : digits / divisor;
    }

    /** Adds the numbers of a space-separated list. */
    void integers(Attribute attribute, IntArrayList list) throws CorruptTraceException {
        if (has(attribute)) {
            for (int at = from; at < to; ) {
                int space = Math.min(to, ByteSearch.find(bytes, at, to, ' '));
                list.add((int) number(at, space));
                at = space + 1;
            }
        }
    }

    /** The {@code stamp} in nanoseconds. Under some locales the VM writes a decimal comma. */
    @Nullable
    Long stamp() throws CorruptTraceException {
        if (!has(Attribute.STAMP)) {
            return null;
        }
        int point = to - 4;
        if (point <= from || (bytes[point] != '.' && bytes[point] != ',')) {
            throw notANumber();
        }
        return (number(from, point) * 1000 + number(point + 1, to)) * 1_000_000;
    }

    private long number(int first, int last) throws CorruptTraceException {
        int at = first;
        while (at < last && bytes[at] == ' ') {
            at++;
        }
        boolean negative = bytes[at] == '-';
        at += negative ? 1 : 0;
        if (at >= last || last - at > MAX_DIGITS + 1) {
            throw notANumber();
        }
        long value = 0;
        for (; at < last; at++) {
            int digit = bytes[at] - '0';
            if (digit < 0 || digit > 9) {
                throw notANumber();
            }
            value = 10 * value + digit;
        }
        return negative ? -value : value;
    }

    @Nullable
    String text(Attribute attribute) throws CorruptTraceException {
        return has(attribute) ? text() : null;
    }

    /** The current attribute's value. */
    String text() {
        return decode(from, to);
    }

    private String decode(int first, int last) {
        return Escapes.undoInLog(new String(bytes, first, last - first, UTF_8));
    }

    /** The current attribute's value, which is {@code 0x} and hexadecimal digits. */
    long address() throws CorruptTraceException {
        long value = 0;
        for (int at = from + 2; at < to; at++) {
            int digit = Character.digit(bytes[at], 16);
            if (digit < 0) {
                throw notANumber();
            }
            value = value << 4 | digit;
        }
        return value;
    }

    /** A hash of the current attribute's bytes. */
    long hash() {
        return Hashing.xxh3_64().hashBytesToLong(bytes, from, to - from);
    }

    /** Whether an attribute is present with a value of plain ASCII. */
    boolean is(Attribute attribute, String value) throws CorruptTraceException {
        if (!has(attribute) || to - from != value.length()) {
            return false;
        }
        for (int i = 0; i < value.length(); i++) {
            if (bytes[from + i] != value.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    private CorruptTraceException notANumber() {
        return scanner.corrupt(excerpt(from, to) + " is not a number that fits, in " + excerpt(start, end));
    }

    private String excerpt(int first, int last) {
        String text = new String(bytes, first, Math.min(last - first, 60), UTF_8).replaceAll("\\p{Cc}", "?");
        return '"' + text + (last - first > 60 ? "...\"" : "\"");
    }
}
