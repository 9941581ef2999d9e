package dev.jitlake.lake.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.LongIntHashMap;
import com.carrotsearch.hppc.ObjectIntHashMap;
import dev.jitlake.schemas.ColumnType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.io.api.Binary;

/** Numbers a column's distinct values in the order in which they come. If few of them repeat, it writes them plain. */
abstract sealed class DictionaryEncoder implements Encoder {
    private final PageBytes codes = new PageBytes();
    private int width = 1;
    private int count;

    /** Puts the values' codes in place of the block's numbers. */
    abstract void lookUp(Block block, int from, int to);

    abstract int distinct();

    /** About how long a plain page of the distinct values is. */
    abstract int plainBytes();

    /** Adds a value to a plain page, and to its statistics. */
    abstract void write(int code, PageBytes page, Statistics<?> statistics);

    abstract void clear();

    @Override
    public final void add(Block block, int from, int to) {
        lookUp(block, from, to);
        int needed = PageBytes.widthOf(distinct() - 1);
        if (needed > width) {
            codes.widen(width, needed);
            width = needed;
        }
        codes.add(block.numbers, from, to, width);
        count += to - from;
    }

    @Override
    public final Values take(Statistics<?> statistics) {
        int distinct = distinct();
        boolean isCoded = distinct <= count * 3L / 4;
        PageBytes plain = new PageBytes();
        plain.reserve(plainBytes());
        for (int i = 0; i < (isCoded ? distinct : count); i++) {
            write(isCoded ? i : (int) codes.get(i, width), plain, statistics);
        }
        codes.add(new byte[(8 * RleEncoding.groups(count) - count) * width]);
        BytesInput all = codes.take();
        BytesInput run = distinct == 1 ? RleEncoding.repeated(count, 0) : RleEncoding.packed(count, all);
        Values values = isCoded
                ? new Values(
                        Encoding.RLE_DICTIONARY,
                        BytesInput.concat(BytesInput.from(new byte[] {(byte) (Byte.SIZE * width)}), run),
                        new DictionaryPage(plain.take(), distinct, Encoding.PLAIN))
                : new Values(Encoding.PLAIN, plain.take(), null);
        count = 0;
        width = 1;
        clear();
        return values;
    }

    static final class Texts extends DictionaryEncoder {
        private static final int GUESSES = 1 << 11;

        private final List<String> values = new ArrayList<>();

        /** The code that was last found for some bits of a hash. Most rows give the very same object again. */
        private int[] guesses = {};

        /** One more than each code. */
        private final ObjectIntHashMap<String> known = new ObjectIntHashMap<>(4, 0.5);

        private int plainBytes;

        @Override
        @SuppressWarnings("ReferenceEquality") // Only a short cut.
        void lookUp(Block block, int from, int to) {
            String[] texts = block.texts;
            long[] codes = block.numbers;
            guesses = guesses.length == 0 ? new int[GUESSES] : guesses;
            // Apart from the next loop, the cache misses of this one overlap.
            for (int i = from; i < to; i++) {
                codes[i] = guesses[texts[i].hashCode() & (GUESSES - 1)];
            }
            for (int i = from; i < to; i++) {
                if (codes[i] >= values.size() || values.get((int) codes[i]) != texts[i]) {
                    codes[i] = code(texts[i]);
                    guesses[texts[i].hashCode() & (GUESSES - 1)] = (int) codes[i];
                }
            }
        }

        private int code(String text) {
            int codePlusOne = known.get(text);
            return codePlusOne != 0 ? codePlusOne - 1 : define(text);
        }

        private int define(String text) {
            values.add(text);
            known.put(text, values.size());
            plainBytes += Integer.BYTES + text.length();
            return values.size() - 1;
        }

        @Override
        int plainBytes() {
            return plainBytes;
        }

        @Override
        int distinct() {
            return values.size();
        }

        @Override
        void write(int code, PageBytes page, Statistics<?> statistics) {
            byte[] text = values.get(code).getBytes(UTF_8);
            page.add(text.length, Integer.BYTES);
            page.add(text);
            statistics.updateStats(Binary.fromConstantByteArray(text));
        }

        @Override
        void clear() {
            known.clear();
            plainBytes = 0;
            values.clear();
        }
    }

    static final class Numbers extends DictionaryEncoder {
        /** Most sizes, offsets and counts are below this. */
        private static final int SMALL = 1 << 13;

        private final ColumnType type;
        private final LongArrayList values = new LongArrayList();

        /** One more than each code. */
        private final LongIntHashMap ofLarge = new LongIntHashMap(4, 0.5);

        private int[] ofSmall = {};

        Numbers(ColumnType type) {
            this.type = type;
        }

        @Override
        void lookUp(Block block, int from, int to) {
            ofSmall = ofSmall.length == 0 ? new int[SMALL] : ofSmall;
            long[] numbers = block.numbers;
            for (int i = from; i < to; i++) {
                long number = numbers[i];
                int codePlusOne = isSmall(number) ? ofSmall[(int) number] : ofLarge.get(number);
                numbers[i] = codePlusOne != 0 ? codePlusOne - 1 : define(number);
            }
        }

        @Override
        int plainBytes() {
            return values.size() * Long.BYTES;
        }

        private static boolean isSmall(long number) {
            return (number & -SMALL) == 0;
        }

        private int define(long number) {
            values.add(number);
            if (isSmall(number)) {
                ofSmall[(int) number] = values.size();
            } else {
                ofLarge.put(number, values.size());
            }
            return values.size() - 1;
        }

        @Override
        int distinct() {
            return values.size();
        }

        @Override
        void write(int code, PageBytes page, Statistics<?> statistics) {
            long bits = values.get(code);
            page.add(bits, type == ColumnType.INT ? Integer.BYTES : Long.BYTES);
            switch (type) {
                case INT -> statistics.updateStats((int) bits);
                case DOUBLE -> statistics.updateStats(Double.longBitsToDouble(bits));
                default -> statistics.updateStats(bits);
            }
        }

        @Override
        void clear() {
            values.clear();
            ofLarge.clear();
            Arrays.fill(ofSmall, 0);
        }
    }
}
