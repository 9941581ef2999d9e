package dev.jitlake.lake.parquet;

import dev.jitlake.schemas.Column;
import dev.jitlake.schemas.ColumnType;
import java.time.Instant;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The latest rows, column by column, few enough to stay in the processor's first cache. A column of them is encoded in
 * one short loop, which can wait for several cache misses at once. {@link RowCopier} calls the {@code put} for the type
 * of each field, and a column that is given nothing has NULL.
 */
final class Block {
    /** One for each bit of a word in {@link #present}. */
    static final int ROWS = Long.SIZE;

    /** Booleans as 0 and 1, doubles as their bits and instants as microseconds. An encoder may overwrite them. */
    final long[] numbers;

    final String[] texts;
    private final long[] present;

    /** The text of each constant, for a column that has been given an enum's. */
    private final String[] @Nullable [] constants;

    private int row;

    Block(int columns) {
        numbers = new long[columns * ROWS];
        texts = new String[columns * ROWS];
        present = new long[columns];
        constants = new String[columns][];
    }

    void put(int column, long value) {
        numbers[column * ROWS + row] = value;
        present[column] |= 1L << row;
    }

    void put(int column, int value) {
        put(column, (long) value);
    }

    void put(int column, boolean value) {
        put(column, value ? 1L : 0L);
    }

    void put(int column, double value) {
        put(column, Double.doubleToLongBits(value));
    }

    void put(int column, @Nullable Long value) {
        if (value != null) {
            put(column, value.longValue());
        }
    }

    void put(int column, @Nullable Integer value) {
        if (value != null) {
            put(column, (long) value.intValue());
        }
    }

    void put(int column, @Nullable Boolean value) {
        if (value != null) {
            put(column, value.booleanValue());
        }
    }

    void put(int column, @Nullable Double value) {
        if (value != null) {
            put(column, value.doubleValue());
        }
    }

    void put(int column, @Nullable Instant value) {
        if (value != null) {
            put(column, value.getEpochSecond() * 1_000_000 + value.getNano() / 1000);
        }
    }

    void put(int column, @Nullable String value) {
        if (value != null) {
            texts[column * ROWS + row] = value;
            present[column] |= 1L << row;
        }
    }

    void put(int column, @Nullable Enum<?> value) {
        if (value != null) {
            String[] known = constants[column];
            put(column, (known != null ? known : learnConstants(column, value))[value.ordinal()]);
        }
    }

    private String[] learnConstants(int column, Enum<?> one) {
        String[] all = Stream.of(one.getDeclaringClass().getEnumConstants())
                .map(Column::textOf)
                .toArray(String[]::new);
        constants[column] = all;
        return all;
    }

    /** Takes a value as {@link PartReader} gives it. */
    void putStored(int column, ColumnType type, @Nullable Object value) {
        if (value instanceof Enum<?> constant) {
            put(column, constant);
        } else if (value != null) {
            switch (type) {
                case STRING -> put(column, (String) value);
                case BOOLEAN -> put(column, (Boolean) value);
                case DOUBLE -> put(column, (Double) value);
                case TIMESTAMP -> put(column, (Instant) value);
                default -> put(column, ((Number) value).longValue());
            }
        }
    }

    /** Returns whether the block is full now. */
    boolean endRow() {
        return ++row == ROWS;
    }

    /** Moves a column's values to the start of its place, and returns the bits of the rows that have one. */
    long closeGaps(int column, boolean ofTexts) {
        long rows = present[column];
        int start = column * ROWS;
        int to = start + Long.numberOfTrailingZeros(~rows);
        for (long rest = rows & (rows + 1); rest != 0; rest &= rest - 1, to++) {
            int from = start + Long.numberOfTrailingZeros(rest);
            if (ofTexts) {
                texts[to] = texts[from];
            } else {
                numbers[to] = numbers[from];
            }
        }
        return rows;
    }

    void clear() {
        Arrays.fill(present, 0);
        row = 0;
    }
}
