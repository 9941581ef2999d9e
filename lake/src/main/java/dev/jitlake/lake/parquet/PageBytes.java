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

    void add(long[] numbers, int from, int to, int width) {
        byte[] all = reserve((to - from) * width);
        for (int i = from, at = length; i < to; i++, at += width) {
            LONGS.set(all, at, numbers[i]); // The next number overwrites the bytes beyond the width.
        }
        length += (to - from) * width;
    }

    /** Gives more bytes to each of the numbers that this holds. */
    void widen(int width, int wider) {
        int count = length / width;
        reserve(count * (wider - width));
        for (int i = count - 1; i >= 0; i--) {
            for (int b = wider - 1; b >= 0; b--) {
                bytes[i * wider + b] = b < width ? bytes[i * width + b] : 0;
            }
        }
        length = count * wider;
    }

    void add(long number, int width) {
        LONGS.set(reserve(width), length, number);
        length += width;
    }

    void add(byte[] more) {
        System.arraycopy(more, 0, reserve(more.length), length, more.length);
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

    /** Makes room for so many bytes more. */
    byte[] reserve(int more) {
        int needed = Math.addExact(length, more + Long.BYTES);
        if (needed > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(needed, bytes.length + bytes.length / 2));
        }
        return bytes;
    }
}
