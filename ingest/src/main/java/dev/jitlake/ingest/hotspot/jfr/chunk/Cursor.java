package dev.jitlake.ingest.hotspot.jfr.chunk;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Reads JFR's primitives from a chunk, never past a limit. */
final class Cursor {
    static final int POOLED_STRING = 2;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long HIGH_BITS = 0x8080808080808080L;

    final byte[] bytes;
    int position;
    int limit;

    Cursor(byte[] bytes, int position, int limit) {
        this.bytes = bytes;
        this.position = position;
        this.limit = limit;
    }

    int nextByte() {
        if (position >= limit) {
            throw malformed("a value runs past the end of its record");
        }
        return bytes[position++];
    }

    /** Little-endian base 128, of which a ninth byte gives all eight bits. */
    long varint() {
        int at = position;
        if (at < limit && bytes[at] >= 0) {
            position = at + 1;
            return bytes[at];
        }
        return longVarint();
    }

    /** Moves past a varint. Eight bytes at once show where it ends, unless it is the longest kind. */
    void skipVarint() {
        long ends = position + Long.BYTES <= bytes.length ? ~(long) LONGS.get(bytes, position) & HIGH_BITS : 0;
        if (ends == 0) {
            varintByBytes();
        } else {
            skip((Long.numberOfTrailingZeros(ends) >>> 3) + 1);
        }
    }

    /** Gathers the groups of seven bits from eight bytes at once, unless it is the longest kind. */
    private long longVarint() {
        long word = position + Long.BYTES <= bytes.length ? (long) LONGS.get(bytes, position) : -1;
        long ends = ~word & HIGH_BITS;
        if (ends == 0) {
            return varintByBytes();
        }
        skip((Long.numberOfTrailingZeros(ends) >>> 3) + 1);
        word &= (ends ^ (ends - 1)) & ~HIGH_BITS;
        word = (word & 0x007F007F007F007FL) | (word & 0x7F007F007F007F00L) >>> 1;
        word = (word & 0x00003FFF00003FFFL) | (word & 0x3FFF00003FFF0000L) >>> 2;
        return (word & 0x000000000FFFFFFFL) | (word & 0x0FFFFFFF00000000L) >>> 4;
    }

    private long varintByBytes() {
        long value = 0;
        for (int shift = 0; shift < 56; shift += 7) {
            int b = nextByte();
            value |= (b & 0x7FL) << shift;
            if (b >= 0) {
                return value;
            }
        }
        return value | (nextByte() & 0xFFL) << 56;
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
        return new MalformedChunkException(position, cause);
    }
}
