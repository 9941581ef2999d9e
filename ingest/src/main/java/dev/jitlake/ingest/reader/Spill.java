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
        return latest.slice(start, bytes).order(latest.order());
    }

    /** A block, given its start and size. */
    public ByteBuffer read(long start, int bytes) {
        if (file == null || start >= fileBytes) {
            return latest.slice((int) (start - fileBytes), bytes).order(latest.order());
        }
        try {
            ByteBuffer block = allocate(bytes);
            while (block.hasRemaining()) {
                if (file.read(block, start + block.position()) < 0) {
                    throw new EOFException();
                }
            }
            return block.flip();
        } catch (IOException e) {
            throw failure(e);
        }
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
