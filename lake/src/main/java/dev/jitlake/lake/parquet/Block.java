package dev.jitlake.lake.parquet;

/**
 * The latest values of a column, none of them NULL. They are encoded together, since a short loop over one column can
 * wait for several cache misses at once.
 */
final class Block {
    static final int CAPACITY = 1024;

    /** The row of each value. */
    int[] rows = {};

    /** Booleans as 0 and 1, doubles as their bits and instants as microseconds. An encoder may overwrite them. */
    long[] numbers = {};

    String[] texts = {};
    int size;

    /** Put off until the first value, as many columns never get one. */
    void allocate(boolean forTexts) {
        rows = new int[CAPACITY];
        numbers = new long[CAPACITY];
        texts = new String[forTexts ? CAPACITY : 0];
    }
}
