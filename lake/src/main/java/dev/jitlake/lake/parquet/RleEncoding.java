package dev.jitlake.lake.parquet;

import java.util.Arrays;
import java.util.BitSet;
import org.apache.parquet.bytes.BytesInput;

/** Parquet's hybrid of run-length and bit-packed runs, always as a single run: zstd finds the repeats. */
final class RleEncoding {
    private RleEncoding() {}

    /** A value that fits a byte, so many times. */
    static BytesInput repeated(int count, int value) {
        return BytesInput.concat(BytesInput.fromUnsignedVarInt(count << 1), BytesInput.from(new byte[] {(byte) value}));
    }

    /** So many values, filled up to whole groups. */
    static BytesInput packed(int count, BytesInput values) {
        return BytesInput.concat(BytesInput.fromUnsignedVarInt((groups(count) << 1) | 1), values);
    }

    /** So many repetition or definition levels of some bits each, after their length. */
    static BytesInput levels(int count, int width, BitSet bits) {
        int ones = bits.cardinality();
        BytesInput run = ones == 0 || ones == count * width
                ? repeated(count, ones == 0 ? 0 : (1 << width) - 1)
                : packed(count, BytesInput.from(Arrays.copyOf(bits.toByteArray(), groups(count) * width)));
        return BytesInput.concat(BytesInput.fromInt((int) run.size()), run);
    }

    static int groups(int count) {
        return (count + 7) / 8;
    }
}
