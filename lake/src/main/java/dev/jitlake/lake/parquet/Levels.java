package dev.jitlake.lake.parquet;

import java.util.Arrays;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;

/** A column's repetition or definition levels. Most are the highest one, so only the others are noted. */
final class Levels {
    private final int highest;

    /** 1 or 2 bits, which never cross a byte; 0 for a column that has no such levels. */
    private final int width;

    /** Per value, the bits in which its level differs from the highest. */
    private byte[] differences = new byte[0];

    private int zeros;
    private int others;

    Levels(int highest) {
        this.highest = highest;
        this.width = BytesUtils.getWidthFromMaxInt(highest);
    }

    /** Gives the value at an index a lower level than the highest. */
    void lower(int index, int level) {
        int bit = index * width;
        if (bit >> 3 >= differences.length) {
            differences = Arrays.copyOf(differences, (bit >> 2) + 64);
        }
        differences[bit >> 3] |= (byte) ((level ^ highest) << (bit & 7));
        zeros += level == 0 ? 1 : 0;
        others++;
    }

    /** The levels of so many values, after their length. It clears them. */
    BytesInput take(int count) {
        if (width == 0) {
            return BytesInput.empty();
        }
        BytesInput run = others == 0 || zeros == count
                ? RleEncoding.repeated(count, others == 0 ? highest : 0)
                : RleEncoding.packed(count, BytesInput.from(packed(count)));
        Arrays.fill(differences, (byte) 0);
        zeros = 0;
        others = 0;
        return BytesInput.concat(BytesInput.fromInt((int) run.size()), run);
    }

    private byte[] packed(int count) {
        int allHighest = width == 1 ? 0xFF : highest * 0x55;
        byte[] packed = Arrays.copyOf(differences, RleEncoding.groups(count) * width);
        for (int i = 0; i < packed.length; i++) {
            packed[i] ^= (byte) allHighest;
        }
        return packed;
    }
}
