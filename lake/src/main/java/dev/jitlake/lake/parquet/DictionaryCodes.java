package dev.jitlake.lake.parquet;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;

/**
 * A column's dictionary codes, kept as they will stand in the page.
 *
 * <p>parquet-java's column writers pack codes into as few bits as they can, which hides repeats from zstd. But a corpus
 * inlines the same subtrees again and again, so codes in whole bytes come out far smaller, and cost less to write.
 */
final class DictionaryCodes {
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    /** Room to round up to Parquet's groups of eight codes. */
    private static final int PADDING = 8 * Integer.BYTES;

    private byte[] bytes = new byte[256];
    private int length;
    private int width = 1;
    private int largest = 0xFF;

    void add(int code) {
        if (code > largest || length > bytes.length - PADDING) {
            makeRoom(code);
        }
        INTS.set(bytes, length, code); // The next code overwrites the bytes beyond the width.
        length += width;
    }

    private void makeRoom(int code) {
        int count = size();
        int wanted = Math.max(width, (BytesUtils.getWidthFromMaxInt(code) + 7) / 8);
        byte[] to = (count + 1) * wanted + PADDING > bytes.length
                ? Arrays.copyOf(bytes, 2 * ((count + 1) * wanted + PADDING))
                : bytes;
        if (wanted > width) {
            for (int i = count - 1; i >= 0; i--) {
                int old = get(i);
                for (int b = 0; b < wanted; b++) {
                    to[i * wanted + b] = (byte) (old >>> (8 * b));
                }
            }
        }
        bytes = to;
        width = wanted;
        length = count * wanted;
        largest = (int) Math.min(Integer.MAX_VALUE, (1L << (8 * wanted)) - 1);
    }

    int get(int index) {
        return (int) INTS.get(bytes, index * width) & largest;
    }

    int size() {
        return length / width;
    }

    /** The codes after their width. Valid until the next change. */
    BytesInput encoded(int dictionarySize) {
        BytesInput bits = BytesInput.from(new byte[] {(byte) (8 * width)});
        if (dictionarySize == 1) {
            return BytesInput.concat(bits, RleEncoding.repeated(size(), 0));
        }
        int padded = RleEncoding.groups(size()) * 8 * width;
        Arrays.fill(bytes, length, padded, (byte) 0);
        return BytesInput.concat(bits, RleEncoding.packed(size(), BytesInput.from(bytes, 0, padded)));
    }

    void clear() {
        length = 0;
        width = 1;
        largest = 0xFF;
    }
}
