package dev.jitlake.lake.parquet;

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

    static int groups(int count) {
        return (count + 7) / 8;
    }
}
