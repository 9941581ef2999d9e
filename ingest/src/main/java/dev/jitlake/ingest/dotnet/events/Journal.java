package dev.jitlake.ingest.dotnet.events;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.TemporaryFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/** Numbers that are written and then read back. What does not fit the buffer goes to a temporary file. */
public final class Journal implements Closeable {
    private static final int BUFFER_BYTES = 1 << 19;

    private final ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES).order(ByteOrder.nativeOrder());
    private @Nullable FileChannel file;
    private boolean isWritten;

    void putInt(int value) {
        if (!buffer.hasRemaining()) {
            spill();
        }
        buffer.putInt(value);
    }

    void putLong(long value) {
        putInt((int) (value >>> Integer.SIZE));
        putInt((int) value);
    }

    void putLongs(long[] values) {
        putInt(values.length);
        for (long value : values) {
            putLong(value);
        }
    }

    private void spill() {
        try {
            if (file == null) {
                file = TemporaryFiles.beforeExit(() ->
                        FileChannel.open(Files.createTempFile("jitlake-", ".journal"), READ, WRITE, DELETE_ON_CLOSE));
            }
            for (buffer.flip(); buffer.hasRemaining(); ) {
                file.write(buffer);
            }
            buffer.clear();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Ends the writing, and goes to the start. What is being read must have been read to its end. */
    public void rewind() {
        if (file != null) {
            if (!isWritten) {
                spill();
            }
            buffer.clear();
            try {
                file.position(0);
            } catch (IOException e) {
                throw failure(e);
            }
        }
        buffer.flip();
        isWritten = true;
    }

    public boolean hasMore() {
        if (!buffer.hasRemaining() && file != null) {
            try {
                buffer.clear();
                for (int count = 0; count >= 0 && buffer.hasRemaining(); ) {
                    count = file.read(buffer);
                }
                buffer.flip();
            } catch (IOException e) {
                throw failure(e);
            }
        }
        return buffer.hasRemaining();
    }

    int getInt() {
        if (!hasMore()) {
            throw new IllegalStateException("read past the end of the journal");
        }
        return buffer.getInt();
    }

    long getLong() {
        return (long) getInt() << Integer.SIZE | Integer.toUnsignedLong(getInt());
    }

    long[] getLongs() {
        long[] values = new long[getInt()];
        for (int i = 0; i < values.length; i++) {
            values[i] = getLong();
        }
        return values;
    }

    private static JitlakeException failure(IOException e) {
        return new JitlakeException(
                "cannot keep a temporary file in " + System.getProperty("java.io.tmpdir") + ": "
                        + JitlakeException.causeOf(e) + "; the lake is intact",
                e);
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }
}
