package dev.jitlake.ingest.hotspot.jfr.chunk;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/** Reads JFR's primitives from a chunk, never past a limit. */
final class Cursor {
    static final int POOLED_STRING = 2;

    final byte[] bytes;

    /** Where in the file the array's first byte is. */
    final long origin;

    int position;
    int limit;

    Cursor(byte[] bytes, long origin, int position, int limit) {
        this.bytes = bytes;
        this.origin = origin;
        this.position = position;
        this.limit = limit;
    }

    /** Another cursor with the same limit. */
    Cursor at(int other) {
        return new Cursor(bytes, origin, other, limit);
    }

    /** Limits this to the record that starts under it and must stop by {@code end}, and returns the record's type. */
    long openRecord(int end) {
        int start = position;
        limit = end;
        long size = varint();
        long type = varint();
        if (size < position - start || size > end - start) {
            throw new MalformedChunkException(origin + start, "a record has the impossible size " + size);
        }
        limit = start + (int) size;
        return type;
    }

    int nextByte() {
        if (position >= limit) {
            throw malformed("a value runs past the end of its record");
        }
        return bytes[position++];
    }

    /** Little-endian base 128, of which a ninth byte gives all eight bits. */
    long varint() {
        long value = 0;
        int at = position;
        for (int shift = 0; at < limit; shift += 7) {
            int b = bytes[at++];
            if (b >= 0 || shift == 56) {
                position = at;
                return value | (b & 0xFFL) << shift;
            }
            value |= (b & 0x7FL) << shift;
        }
        position = at;
        throw malformed("a value runs past the end of its record");
    }

    /** A number of things that take at least a byte each. */
    int count() {
        long count = varint();
        if (count < 0 || count > limit - position) {
            throw malformed("a length of " + count + " runs past the end of its record");
        }
        return (int) count;
    }

    void skip(int length) {
        if (length > limit - position) {
            throw malformed("a value runs past the end of its record");
        }
        position += length;
    }

    void skipString() {
        int encoding = nextByte();
        switch (encoding) {
            case 0, 1 -> {}
            case POOLED_STRING -> varint();
            case 3, 5 -> skip(count());
            case 4 -> {
                for (int n = count(); n > 0; n--) {
                    varint();
                }
            }
            default -> throw malformed("unknown string encoding " + encoding);
        }
    }

    /** A string that is written in place. */
    @Nullable
    String string() {
        int encoding = nextByte();
        return switch (encoding) {
            case 0 -> null;
            case 1 -> "";
            case 3, 5 -> {
                int length = count();
                position += length;
                yield new String(bytes, position - length, length, encoding == 3 ? UTF_8 : ISO_8859_1);
            }
            case 4 -> {
                char[] chars = new char[count()];
                for (int i = 0; i < chars.length; i++) {
                    chars[i] = (char) varint();
                }
                yield new String(chars);
            }
            default -> throw malformed("unknown string encoding " + encoding);
        };
    }

    MalformedChunkException malformed(String cause) {
        return new MalformedChunkException(origin + position, cause);
    }
}
