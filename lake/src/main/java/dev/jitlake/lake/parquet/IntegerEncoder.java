package dev.jitlake.lake.parquet;

import dev.jitlake.schemas.ColumnType;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.statistics.Statistics;

/** Integers that a dictionary would not make smaller. */
abstract sealed class IntegerEncoder implements Encoder {
    final PageBytes page = new PageBytes();
    final boolean isInt;
    private long min = Long.MAX_VALUE;
    private long max = Long.MIN_VALUE;

    private IntegerEncoder(ColumnType type) {
        if (type != ColumnType.INT && type != ColumnType.LONG) {
            throw new IllegalArgumentException("a column of " + type + " has no choice of encodings");
        }
        this.isInt = type == ColumnType.INT;
    }

    abstract void encode(long[] numbers, int from, int to);

    abstract Values take();

    @Override
    public final void add(Block block, int from, int to) {
        long[] numbers = block.numbers;
        for (int i = from; i < to; i++) {
            if (numbers[i] < min || numbers[i] > max) {
                min = Math.min(min, numbers[i]);
                max = Math.max(max, numbers[i]);
            }
        }
        encode(numbers, from, to);
    }

    @Override
    public final Values take(Statistics<?> statistics) {
        for (long bound : new long[] {min, max}) {
            if (isInt) {
                statistics.updateStats((int) bound);
            } else {
                statistics.updateStats(bound);
            }
        }
        min = Long.MAX_VALUE;
        max = Long.MIN_VALUE;
        return take();
    }

    static final class Plain extends IntegerEncoder {
        Plain(ColumnType type) {
            super(type);
        }

        @Override
        void encode(long[] numbers, int from, int to) {
            page.add(numbers, from, to, isInt ? Integer.BYTES : Long.BYTES);
        }

        @Override
        Values take() {
            return new Values(Encoding.PLAIN, page.take(), null);
        }
    }

    /**
     * Parquet's DELTA_BINARY_PACKED, with one miniblock to a block. A block's "least delta" is the least that its width
     * can hold, so that equal steps are equal bytes wherever they stand.
     */
    static final class Deltas extends IntegerEncoder {
        private static final int DELTAS_IN_BLOCK = 1024;

        private long[] deltas = {};
        private int waiting;
        private int values;
        private long first;
        private long previous;

        Deltas(ColumnType type) {
            super(type);
        }

        @Override
        void encode(long[] numbers, int from, int to) {
            if (values == 0) {
                deltas = new long[DELTAS_IN_BLOCK];
                first = numbers[from];
                previous = first;
            }
            for (int i = values == 0 ? from + 1 : from; i < to; i++) {
                long delta = numbers[i] - previous;
                previous = numbers[i];
                deltas[waiting++] = isInt ? (int) delta : delta; // Readers let the sum overflow likewise.
                if (waiting == DELTAS_IN_BLOCK) {
                    pack();
                }
            }
            values += to - from;
        }

        private void pack() {
            Arrays.fill(deltas, waiting, DELTAS_IN_BLOCK, 0);
            long magnitudes = 0;
            for (long delta : deltas) {
                magnitudes |= delta ^ (delta >> 63);
            }
            int width = PageBytes.widthOf(magnitudes << 1);
            long least = -1L << (Byte.SIZE * width - 1);
            for (int i = 0; i < DELTAS_IN_BLOCK; i++) {
                deltas[i] -= least;
            }
            page.addZigzag(least);
            page.add((long) Byte.SIZE * width, 1);
            page.add(deltas, 0, DELTAS_IN_BLOCK, width);
            waiting = 0;
        }

        @Override
        Values take() {
            if (waiting > 0) {
                pack();
            }
            PageBytes header = new PageBytes();
            header.addVarint(DELTAS_IN_BLOCK);
            header.addVarint(1);
            header.addVarint(values);
            header.addZigzag(first);
            values = 0;
            return new Values(Encoding.DELTA_BINARY_PACKED, BytesInput.concat(header.take(), page.take()), null);
        }
    }
}
