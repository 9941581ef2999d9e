package dev.jitlake.lake.parquet;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesInput;

/** A growing part of a page. Numbers are little-endian, and their width is in bytes. */
final class PageBytes {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private byte[] bytes = {};
    private int length;

    /** The width of a number without a sign. */
    static int widthOf(long number) {
        return Math.max(1, Long.BYTES - Long.numberOfLeadingZeros(number) / Byte.SIZE);
    }

    void add(long[] numbers, int count, int width) {
        byte[] to = room(count * width);
        for (int i = 0, at = length; i < count; i++, at += width) {
            LONGS.set(to, at, numbers[i]); // The next number overwrites the bytes beyond the width.
        }
        length += count * width;
    }

    void add(long number, int width) {
        LONGS.set(room(width), length, number);
        length += width;
    }

    void add(byte[] more) {
        System.arraycopy(more, 0, room(more.length), length, more.length);
        length += more.length;
    }

    void addVarint(long unsigned) {
        long rest = unsigned;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            add(rest | 0x80, 1);
        }
        add(rest, 1);
    }

    void addZigzag(long signed) {
        addVarint((signed << 1) ^ (signed >> 63));
    }

    long get(int index, int width) {
        return (long) LONGS.get(bytes, index * width) & (-1L >>> (Long.SIZE - Byte.SIZE * width));
    }

    /** Empties this. The result is valid until the next addition. */
    BytesInput take() {
        BytesInput taken = BytesInput.from(bytes, 0, length);
        length = 0;
        return taken;
    }

    private byte[] room(int more) {
        int needed = Math.addExact(length, more + Long.BYTES);
        if (needed > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(needed, bytes.length + bytes.length / 2));
        }
        return bytes;
    }
}
