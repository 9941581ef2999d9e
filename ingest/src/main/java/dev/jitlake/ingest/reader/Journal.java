package dev.jitlake.ingest.reader;

import java.io.Closeable;
import java.io.IOException;

/** Numbers that are written and then read back in their order. They wait in a {@link Spill}. */
public final class Journal implements Closeable {
    private static final int BLOCK_INTS = 1 << 12;

    private final Spill spill = new Spill();
    private final Spill.Reader reader = spill.reader();
    private int[] block = {};
    private int at;
    private int end;
    private long readBytes;
    private boolean isWritten;

    public void putInt(int value) {
        if (at == block.length) {
            writeBlock();
            block = block.length == 0 ? new int[BLOCK_INTS] : block; // Many runs never write.
        }
        block[at++] = value;
    }

    public void putLong(long value) {
        putInt((int) (value >>> Integer.SIZE));
        putInt((int) value);
    }

    public void putLongs(long[] values) {
        putInt(values.length);
        for (long value : values) {
            putLong(value);
        }
    }

    private void writeBlock() {
        spill.append(at * Integer.BYTES).asIntBuffer().put(block, 0, at);
        at = 0;
    }

    /** Ends the writing, and goes to the start. */
    public void rewind() {
        if (!isWritten) {
            writeBlock();
            isWritten = true;
        }
        at = 0;
        end = 0;
        readBytes = 0;
    }

    public boolean hasMore() {
        return at < end || readBytes < spill.size();
    }

    public int getInt() {
        if (at == end) {
            readBlock();
        }
        return block[at++];
    }

    private void readBlock() {
        if (!hasMore()) {
            throw new IllegalStateException("read past the end of the journal");
        }
        at = 0;
        end = (int) Math.min(BLOCK_INTS, (spill.size() - readBytes) / Integer.BYTES);
        reader.read(readBytes, end * Integer.BYTES).asIntBuffer().get(block, 0, end);
        readBytes += (long) end * Integer.BYTES;
    }

    public long getLong() {
        return (long) getInt() << Integer.SIZE | Integer.toUnsignedLong(getInt());
    }

    public long[] getLongs() {
        long[] values = new long[getInt()];
        for (int i = 0; i < values.length; i++) {
            values[i] = getLong();
        }
        return values;
    }

    @Override
    public void close() throws IOException {
        spill.close();
    }
}
