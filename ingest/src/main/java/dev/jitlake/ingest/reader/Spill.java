package dev.jitlake.ingest.reader;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.TemporaryFiles;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/**
 * Blocks of bytes that must wait for a trace's end. The latest few megabytes are in memory, and the others in a
 * temporary file. Once all are written, any thread may read.
 */
public final class Spill implements Closeable {
    private static final int MEMORY_BYTES = 4 << 20;
    private static final int AHEAD_BYTES = 16 << 10;

    private ByteBuffer latest = allocate(0);
    private long fileBytes;
    private @Nullable FileChannel file;

    /** Where the next block will start. */
    public long size() {
        return fileBytes + latest.position();
    }

    /** Adds a block, which must be filled before the next call. */
    public ByteBuffer append(int bytes) {
        if (latest.position() + (long) bytes > MEMORY_BYTES) {
            writeOut();
        }
        if (bytes > latest.remaining()) {
            int capacity = Math.max(Math.min(4 * latest.capacity(), MEMORY_BYTES), latest.position() + bytes);
            latest = allocate(capacity).put(latest.flip());
        }
        int start = latest.position();
        latest.position(start + bytes);
        return slice(latest, start, bytes);
    }

    /** For one thread. */
    public Reader reader() {
        return new Reader();
    }

    /** Reads ahead, since blocks are mostly asked for in the order in which they were written. */
    public final class Reader {
        private ByteBuffer window = allocate(0);
        private long windowStart;

        private Reader() {}

        /** A block or the beginning of one, valid until the next call. */
        public ByteBuffer read(long start, int bytes) {
            if (file == null || start >= fileBytes) {
                return slice(latest, start - fileBytes, bytes);
            } else if (start < windowStart || start + bytes > windowStart + window.limit()) {
                int length = (int) Math.min(Math.max(bytes, AHEAD_BYTES), fileBytes - start);
                window = length > window.capacity()
                        ? allocate(length)
                        : window.clear().limit(length);
                windowStart = start;
                fill(file);
            }
            return slice(window, start - windowStart, bytes);
        }

        private void fill(FileChannel from) {
            try {
                while (window.hasRemaining()) {
                    if (from.read(window, windowStart + window.position()) < 0) {
                        throw new EOFException();
                    }
                }
            } catch (IOException e) {
                throw failure(e);
            }
        }
    }

    private static ByteBuffer slice(ByteBuffer whole, long start, int bytes) {
        return whole.slice((int) start, bytes).order(whole.order());
    }

    private static ByteBuffer allocate(int bytes) {
        return ByteBuffer.allocate(bytes).order(ByteOrder.nativeOrder());
    }

    private void writeOut() {
        try {
            if (file == null) {
                file = TemporaryFiles.beforeExit(() ->
                        FileChannel.open(Files.createTempFile("jitlake-", ".spill"), READ, WRITE, DELETE_ON_CLOSE));
            }
            for (latest.flip(); latest.hasRemaining(); ) {
                fileBytes += file.write(latest);
            }
            latest.clear();
        } catch (IOException e) {
            throw failure(e);
        }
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
