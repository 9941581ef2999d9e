package dev.jitlake.ingest.hotspot.jfr.chunk;

import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.Pieces;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Splits a recording into its chunks, and has idle threads decode them. Events can be decoded only with the constants
 * that follow them, so a chunk too large to hold is read twice, by two streams that both only move forward.
 */
public final class Chunks<T> {
    /** The VM starts a new chunk soon after 12 MB, unless it is told another size. */
    private static final int HELD_BYTES = 32 << 20;

    private static final int MAX_WAITING_BYTES = 2 * HELD_BYTES;
    private static final int MAGIC = 0x464C5200;

    /** A new buffer for every chunk would fill the old generation. A full collection takes those that are idle. */
    private static final Queue<WeakReference<byte[]>> SPARE = new ConcurrentLinkedQueue<>();

    /** Reads the events of one chunk, which come in one or more stretches. */
    public interface Reader<T> {
        /** Runs on any thread, and so must not touch what {@link #take} changes. */
        T decode(Events events);

        /** Runs on the caller's thread, in the order of the file. */
        void take(T decoded);
    }

    private record Decoded(Runnable taking, Events events) {}

    private final Content content;
    private final Function<Chunk, @Nullable Reader<T>> readers;
    private final int heldBytes;
    private final Pieces<Decoded> pieces = new Pieces<>(2, this::take);
    private @Nullable Content behind;
    private long waitingBytes;

    private Chunks(Content content, Function<Chunk, @Nullable Reader<T>> readers, int heldBytes) {
        this.content = content;
        this.readers = readers;
        this.heldBytes = heldBytes;
    }

    public static boolean isRecording(byte[] head) {
        return head.length >= Integer.BYTES && ByteBuffer.wrap(head).getInt() == MAGIC;
    }

    /**
     * Reads the content to its end.
     *
     * @param readers is asked for each chunk that can be decoded, in their order; null passes over it
     * @return where and how the recording stops early, or null if it is whole
     */
    public static <T> @Nullable String read(Content content, Function<Chunk, @Nullable Reader<T>> readers)
            throws IOException {
        return read(content, readers, HELD_BYTES);
    }

    static <T> @Nullable String read(Content content, Function<Chunk, @Nullable Reader<T>> readers, int heldBytes)
            throws IOException {
        Chunks<T> chunks = new Chunks<>(content, readers, heldBytes);
        try (chunks.pieces) {
            try {
                return chunks.readAll();
            } finally {
                // A fault in an earlier chunk comes first, as it does on one thread.
                chunks.pieces.finish();
            }
        } catch (MalformedChunkException e) {
            throw new CorruptTraceException(content.source(), "byte " + e.offset, String.valueOf(e.getMessage()));
        } finally {
            if (chunks.behind != null) {
                chunks.behind.close();
            }
        }
    }

    private @Nullable String readAll() throws IOException {
        String damage = null;
        for (byte[] head = nextHead(); head.length > 0; head = nextHead()) {
            long offset = content.position() - head.length;
            if (damage != null && !isRecording(head)) {
                // What a killed VM wrote after its last flush lacks the constants that it refers to.
                content.transferTo(OutputStream.nullOutputStream());
                break;
            } else if (head.length < Chunk.HEADER_BYTES && (head.length < Integer.BYTES || isRecording(head))) {
                return "byte " + offset + ": the file ends inside a chunk's header";
            }
            checkFormat(head, offset);
            Chunk.Header header = Chunk.Header.of(head, offset);
            readChunk(header);
            if (content.position() - offset < header.size()) {
                return "byte " + content.position() + ": the file ends inside a chunk";
            } else if (!header.isClosed()) {
                damage = "byte " + offset + ": the VM never finished this chunk";
            }
        }
        return damage;
    }

    private byte[] nextHead() throws IOException {
        return content.readNBytes(Chunk.HEADER_BYTES);
    }

    private void readChunk(Chunk.Header header) throws IOException {
        long start = content.position();
        long bytes = header.size() - Chunk.HEADER_BYTES;
        Cursor held = fill(content, bytes <= heldBytes ? (int) bytes : heldBytes / 4);
        Layout layout = header.isClosed() && held.limit == bytes
                ? Layout.ofFinished(header, held)
                : Layout.byWalking(header, held, content);
        Chunk chunk = layout.metadata == null ? null : new Chunk(header, layout, Metadata.read(layout.metadata));
        Reader<T> reader = chunk == null ? null : readers.apply(chunk);
        if (chunk == null || reader == null) {
            SPARE.add(new WeakReference<>(held.bytes));
        } else if (layout.usableBytes - Chunk.HEADER_BYTES <= held.limit) {
            held.limit = (int) (layout.usableBytes - Chunk.HEADER_BYTES);
            add(new Events(chunk, held), reader);
        } else {
            SPARE.add(new WeakReference<>(held.bytes));
            for (long end : layout.stretchEnds()) {
                add(new Events(chunk, again(start, (int) (end - start))), reader);
                start = end;
            }
        }
    }

    /** Bytes that the first stream has passed. */
    private Cursor again(long start, int length) throws IOException {
        Content second = behind != null ? behind : content.source().open();
        behind = second;
        IOUtils.skip(second, start - second.position());
        Cursor stretch = fill(second, length);
        if (stretch.limit < length) {
            throw stretch.malformed("the file changed while it was read");
        }
        return stretch;
    }

    private static Cursor fill(Content from, int length) throws IOException {
        WeakReference<byte[]> spare = SPARE.poll();
        byte[] buffer = spare == null ? null : spare.get();
        if (buffer == null || buffer.length < length) {
            buffer = new byte[length + length / 8];
        }
        return new Cursor(buffer, from.position(), 0, Layout.read(from, buffer, 0, length));
    }

    private void add(Events events, Reader<T> reader) throws IOException {
        waitingBytes += events.buffer().length;
        try {
            pieces.add(() -> {
                T decoded = reader.decode(events);
                return new Decoded(() -> reader.take(decoded), events);
            });
            if (waitingBytes > MAX_WAITING_BYTES) {
                pieces.finish();
            }
        } catch (RuntimeException | Error e) {
            pieces.close(); // Nothing is taken after the first fault.
            throw e;
        }
    }

    private void take(Decoded decoded) {
        decoded.taking.run();
        waitingBytes -= decoded.events.buffer().length;
        SPARE.add(new WeakReference<>(decoded.events.buffer()));
    }

    private static void checkFormat(byte[] head, long offset) {
        ByteBuffer header = ByteBuffer.wrap(head);
        if (!isRecording(head)) {
            throw new MalformedChunkException(offset, "a chunk should start here");
        } else if (header.getShort(4) == 0 || header.getShort(4) == 1) {
            throw new MalformedChunkException(
                    offset + 4,
                    "a recording of Oracle JDK " + (header.getShort(4) == 0 ? "7 or 8" : "9 or 10") + " (JFR format "
                            + header.getShort(4) + "." + header.getShort(6) + "), which jitlake does not read; on that"
                            + " JDK record with -XX:+UnlockDiagnosticVMOptions -XX:+LogCompilation, or use JFR on"
                            + " OpenJDK 8u262 or any JDK from 11");
        } else if (header.getShort(4) != 2) {
            throw new MalformedChunkException(
                    offset + 4,
                    "JFR format " + header.getShort(4) + "." + header.getShort(6)
                            + "; jitlake reads 2.x, which OpenJDK 8u262 and later write");
        } else if (header.getLong(8) < Chunk.HEADER_BYTES) {
            throw new MalformedChunkException(
                    offset + 8,
                    "the chunk has the size " + header.getLong(8) + ": the VM never finished it, or it is damaged");
        }
    }
}
