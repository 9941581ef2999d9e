package dev.jitlake.lake;

import com.carrotsearch.hppc.ByteArrayList;
import com.carrotsearch.hppc.IntArrayList;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;

/** Parquet's hybrid of run-length and bit-packed runs, always as a single run: zstd finds the repeats. */
final class Runs {
    private Runs() {}

    /** Repetition or definition levels, after their length; nothing for a column that has none. */
    static BytesInput ofLevels(ByteArrayList levels, int max) {
        if (levels.isEmpty()) {
            return BytesInput.empty();
        }
        int width = BytesUtils.getWidthFromMaxInt(max);
        int count = levels.size();
        boolean constant = Arrays.equals(levels.buffer, 0, count - 1, levels.buffer, 1, count);
        BytesInput run = constant ? repeated(count, levels.get(0)) : packed(count, bits(levels.buffer, count, width));
        return BytesInput.concat(BytesInput.fromInt((int) run.size()), run);
    }

    /** A width of 1 or 2 never crosses a byte. */
    private static byte[] bits(byte[] values, int count, int width) {
        byte[] packed = new byte[groups(count) * width];
        for (int i = 0, bit = 0; i < count; i++, bit += width) {
            packed[bit >> 3] |= (byte) (values[i] << (bit & 7));
        }
        return packed;
    }

    /** Dictionary codes, after their width, which is rounded up to whole bytes. */
    static BytesInput ofCodes(IntArrayList codes, int dictionarySize) {
        int bytes = Math.max(1, (BytesUtils.getWidthFromMaxInt(dictionarySize - 1) + 7) / 8);
        BytesInput width = BytesInput.from(new byte[] {(byte) (8 * bytes)});
        if (dictionarySize == 1) {
            return BytesInput.concat(width, repeated(codes.size(), (byte) 0));
        }
        byte[] packed = new byte[groups(codes.size()) * 8 * bytes];
        for (int b = 0; b < bytes; b++) {
            for (int i = 0; i < codes.size(); i++) {
                packed[i * bytes + b] = (byte) (codes.buffer[i] >>> (8 * b));
            }
        }
        return BytesInput.concat(width, packed(codes.size(), packed));
    }

    private static BytesInput repeated(int count, byte value) {
        return BytesInput.concat(BytesInput.fromUnsignedVarInt(count << 1), BytesInput.from(new byte[] {value}));
    }

    private static BytesInput packed(int count, byte[] values) {
        return BytesInput.concat(BytesInput.fromUnsignedVarInt((groups(count) << 1) | 1), BytesInput.from(values));
    }

    private static int groups(int count) {
        return (count + 7) / 8;
    }
}
