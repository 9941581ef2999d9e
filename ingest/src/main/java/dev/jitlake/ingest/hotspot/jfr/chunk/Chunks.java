package dev.jitlake.ingest.hotspot.jfr.chunk;

import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.CorruptTraceException;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ref.SoftReference;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Splits a recording into its chunks, holding one at a time. */
public final class Chunks {
    /** The VM starts a new chunk at about 12 MB. */
    private static final int MAX_CHUNK_BYTES = 1 << 30;

    private static final int MAGIC = 0x464C5200;

    /** A new buffer for every file would fill the old generation. */
    private static final Queue<SoftReference<byte[]>> SPARE = new ConcurrentLinkedQueue<>();

    private final Content content;
    private byte[] buffer;

    private Chunks(Content content, byte[] buffer) {
        this.content = content;
        this.buffer = buffer;
    }

    public static boolean isRecording(byte[] head) {
        return head.length >= Integer.BYTES && ByteBuffer.wrap(head).getInt() == MAGIC;
    }

    /**
     * Passes each chunk to an action, and reads the content to its end.
     *
     * @return where and how the recording stops early, or null if it is whole
     */
    public static @Nullable String forEach(Content content, Consumer<Chunk> action) throws IOException {
        SoftReference<byte[]> spare = SPARE.poll();
        Chunks chunks = new Chunks(
                content, Objects.requireNonNullElseGet(spare == null ? null : spare.get(), () -> new byte[1 << 20]));
        try {
            return chunks.visit(action);
        } finally {
            SPARE.add(new SoftReference<>(chunks.buffer));
        }
    }

    private @Nullable String visit(Consumer<Chunk> action) throws IOException {
        String damage = null;
        while (true) {
            long offset = content.position();
            int length = content.readNBytes(buffer, 0, Chunk.HEADER_BYTES);
            if (length == 0) {
                return damage;
            } else if (damage != null && !isRecording(Arrays.copyOf(buffer, length))) {
                // What a killed VM wrote after its last flush lacks the constants that it refers to.
                content.transferTo(OutputStream.nullOutputStream());
                return damage;
            } else if (length < Chunk.HEADER_BYTES && (length < Integer.BYTES || isRecording(buffer))) {
                return "byte " + offset + ": the file ends inside a chunk's header";
            }
            try {
                int size = checkedSize();
                length = fill(size);
                Chunk chunk = new Chunk(buffer, length, offset);
                action.accept(chunk);
                if (length < size) {
                    return "byte " + (offset + length) + ": the file ends inside a chunk";
                } else if (!chunk.isFinished()) {
                    damage = "byte " + offset + ": the VM never finished this chunk";
                }
            } catch (MalformedChunkException e) {
                throw new CorruptTraceException(
                        content.source(), "byte " + (offset + e.offset), String.valueOf(e.getMessage()));
            }
        }
    }

    private int checkedSize() {
        ByteBuffer header = ByteBuffer.wrap(buffer);
        long size = header.getLong(8);
        if (!isRecording(buffer)) {
            throw new MalformedChunkException(0, "a chunk should start here");
        } else if (header.getShort(4) == 0 || header.getShort(4) == 1) {
            throw new MalformedChunkException(
                    4,
                    "a recording of Oracle JDK " + (header.getShort(4) == 0 ? "7 or 8" : "9 or 10") + " (JFR format "
                            + header.getShort(4) + "." + header.getShort(6) + "), which jitlake does not read; on that"
                            + " JDK record with -XX:+UnlockDiagnosticVMOptions -XX:+LogCompilation, or use JFR on"
                            + " OpenJDK 8u262 or any JDK from 11");
        } else if (header.getShort(4) != 2) {
            throw new MalformedChunkException(
                    4,
                    "JFR format " + header.getShort(4) + "." + header.getShort(6)
                            + "; jitlake reads 2.x, which OpenJDK 8u262 and later write");
        } else if (size < Chunk.HEADER_BYTES) {
            throw new MalformedChunkException(
                    8, "the chunk has the size " + size + ": the VM never finished it, or it is damaged");
        } else if (size > MAX_CHUNK_BYTES) {
            throw new MalformedChunkException(8, "a chunk of " + size + " bytes is over the limit of 1 GB");
        }
        return (int) size;
    }

    /** The buffer grows with the bytes that come, not with a size that the header may lie about. */
    private int fill(int size) throws IOException {
        int length = Chunk.HEADER_BYTES;
        while (length < size) {
            if (length == buffer.length) {
                long credible = Math.max(content.source().diskBytes(), 4L * length);
                buffer = Arrays.copyOf(buffer, (int) Math.min(size + size / 8, credible));
            }
            int count = content.read(buffer, length, Math.min(Math.min(size, buffer.length) - length, 1 << 20));
            if (count < 0) {
                break;
            }
            length += count;
        }
        return length;
    }
}
