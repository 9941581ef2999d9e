package dev.jitlake.ingest.dotnet.eventpipe;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.Source;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A cursor over a block or over one event in it. It is reused, and reading past its end rejects the file. */
public final class Payload {
    /** The spare bytes that a buffer must have after its content. */
    static final int PADDING = Long.BYTES;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final Hasher64 XXH3 = Hashing.xxh3_64();
    private static final long ONES = 0x0001_0001_0001_0001L;
    private static final long HIGH_BITS = 0x8000_8000_8000_8000L;

    private final Source source;
    private byte[] bytes = new byte[PADDING];
    private long origin;
    private int at;
    private int end;

    Payload(Source source) {
        this.source = source;
    }

    /** @param position of the buffer's first byte in the file */
    void reset(byte[] buffer, int length, long position) {
        bytes = buffer;
        origin = position;
        at = 0;
        end = length;
    }

    /** Passes over some bytes, and points another cursor at them. */
    void slice(long length, Payload part) throws CorruptTraceException {
        part.bytes = bytes;
        part.origin = origin;
        part.at = skip(length);
        part.end = at;
    }

    public int position() {
        return at;
    }

    public int remaining() {
        return end - at;
    }

    /** Returns the position before. */
    public int skip(long count) throws CorruptTraceException {
        if (count < 0 || count > end - at) {
            throw corrupt("a record runs past its end");
        }
        int from = at;
        at += (int) count;
        return from;
    }

    public int u8() throws CorruptTraceException {
        return bytes[skip(1)] & 0xFF;
    }

    public int u16() throws CorruptTraceException {
        return (int) word(skip(Short.BYTES)) & 0xFFFF;
    }

    public int i32() throws CorruptTraceException {
        return (int) word(skip(Integer.BYTES));
    }

    public long u32() throws CorruptTraceException {
        return Integer.toUnsignedLong(i32());
    }

    public long i64() throws CorruptTraceException {
        return word(skip(Long.BYTES));
    }

    long varint() throws CorruptTraceException {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = u8();
            value |= (long) (next & 0x7F) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw corrupt("a number is longer than 10 bytes");
    }

    private long word(int index) {
        return (long) LONGS.get(bytes, index);
    }

    /** Passes over a zero-terminated UTF-16 string, four characters at a time. */
    public void skipText() throws CorruptTraceException {
        for (int index = at; index < end; index += Long.BYTES) {
            long word = word(index);
            long zeros = (word - ONES) & ~word & HIGH_BITS;
            if (zeros != 0) {
                skip(index - at + (Long.numberOfTrailingZeros(zeros) >>> 3) + 1);
                return;
            }
        }
        throw corrupt("a text has no end");
    }

    public String text() throws CorruptTraceException {
        int from = at;
        skipText();
        // Nearly every text is Latin-1, and for UTF-16 the JDK would make a decoder each time.
        byte[] narrow = new byte[(at - from) / Character.BYTES - 1];
        int high = 0;
        for (int i = 0; i < narrow.length; i++) {
            narrow[i] = bytes[from + 2 * i];
            high |= bytes[from + 2 * i + 1];
        }
        return high == 0 ? new String(narrow, ISO_8859_1) : new String(bytes, from, 2 * narrow.length, UTF_16LE);
    }

    /** Passes over a string of version 6, which begins with its length, and returns it. */
    String utf8() throws CorruptTraceException {
        int from = skip(varint());
        return new String(bytes, from, at - from, UTF_8);
    }

    /** Passes over a zero-terminated string of single bytes, and returns it. */
    public String narrowText() throws CorruptTraceException {
        StringBuilder text = new StringBuilder();
        for (int next = u8(); next != 0; next = u8()) {
            text.append((char) next);
        }
        return text.toString();
    }

    /** Passes over the given bytes if they come next. */
    public boolean skipIfNext(byte[] expected) {
        boolean equal = expected.length <= end - at
                && Arrays.equals(bytes, at, at + expected.length, expected, 0, expected.length);
        at += equal ? expected.length : 0;
        return equal;
    }

    /** The hash of what was read since a position. */
    public long hashSince(int from) {
        return XXH3.hashBytesToLong(bytes, from, at - from);
    }

    public byte[] bytesSince(int from) {
        return Arrays.copyOfRange(bytes, from, at);
    }

    /** Returns to an earlier position. */
    public void rewind(int position) {
        at = position;
    }

    public CorruptTraceException corrupt(String cause) {
        return new CorruptTraceException(source, "byte " + (origin + at), cause);
    }
}
