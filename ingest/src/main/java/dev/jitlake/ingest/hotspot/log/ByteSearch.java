package dev.jitlake.ingest.hotspot.log;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Searches and compares bytes eight at a time. Every buffer must have {@link #PADDING} spare bytes at its end. */
final class ByteSearch {
    static final int PADDING = 2 * Long.BYTES;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private ByteSearch() {}

    static long at(byte[] bytes, int index) {
        return (long) LONGS.get(bytes, index);
    }

    /** The position of a byte, or some position from {@code to} on if it does not come before that. */
    static int find(byte[] bytes, int from, int to, char wanted) {
        int at = from;
        for (; at < to; at += Long.BYTES) {
            long hits = zeros(at(bytes, at) ^ (wanted * ONES));
            if (hits != 0) {
                return at + (Long.numberOfTrailingZeros(hits) >>> 3);
            }
        }
        return at;
    }

    /** The position of the first of two bytes, or some position from {@code to} on if neither comes before that. */
    static int find(byte[] bytes, int from, int to, char a, char b) {
        int at = from;
        for (; at < to; at += Long.BYTES) {
            long word = at(bytes, at);
            long hits = zeros(word ^ (a * ONES)) | zeros(word ^ (b * ONES));
            if (hits != 0) {
                return at + (Long.numberOfTrailingZeros(hits) >>> 3);
            }
        }
        return at;
    }

    /** The lowest set bit marks the first zero byte; those above it may be false. */
    private static long zeros(long word) {
        return (word - ONES) & ~word & HIGH_BITS;
    }

    /** A number for an element's or attribute's name, made of its length and its first and last eight bytes. */
    static long key(byte[] bytes, int from, int to) {
        int length = to - from;
        long first = at(bytes, from);
        return length < Long.BYTES
                ? (first & ~(-1L << (8 * length)))
                : first + 31 * at(bytes, to - Long.BYTES) + length;
    }

    static long key(String name) {
        return key(Arrays.copyOf(name.getBytes(US_ASCII), name.length() + PADDING), 0, name.length());
    }
}
