package dev.jitlake.ingest.hotspot.log;

import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.CorruptTraceException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * A log's bytes, of which any number can be given back. The file is always read in steps of one size, and a failure
 * comes only after what was given back, so reading ahead changes neither what is read nor where it fails.
 */
final class LogInput {
    static final int STEP_BYTES = 1 << 15;

    private final Content content;
    private final Deque<ByteBuffer> givenBack = new ArrayDeque<>();
    private @Nullable CorruptTraceException failure;
    private long position;

    LogInput(Content content) {
        this.content = content;
    }

    /** Reads up to {@link #STEP_BYTES}, for which there must be room. Returns -1 at the end. */
    int read(byte[] buffer, int offset) throws CorruptTraceException {
        int count = readAhead(buffer, offset);
        if (count < 0 && failure != null) {
            throw failure;
        }
        return count;
    }

    /** The same, but a failure looks like the end. */
    int readAhead(byte[] buffer, int offset) {
        int count = -1;
        ByteBuffer again = givenBack.poll();
        if (again != null) {
            count = Math.min(STEP_BYTES, again.remaining());
            if (again.get(buffer, offset, count).hasRemaining()) {
                givenBack.push(again);
            }
        } else if (failure == null) {
            try {
                count = content.read(buffer, offset, STEP_BYTES);
            } catch (CorruptTraceException e) {
                failure = e;
            }
        }
        position += Math.max(count, 0);
        return count;
    }

    /** Takes back the bytes that were read last. They must not change until they have been read again. */
    void giveBack(byte[] bytes, int from, int to) {
        givenBack.push(ByteBuffer.wrap(bytes, from, to - from));
        position -= to - from;
    }

    long position() {
        return position;
    }
}
