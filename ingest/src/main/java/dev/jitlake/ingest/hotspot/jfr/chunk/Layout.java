package dev.jitlake.ingest.hotspot.jfr.chunk;

import com.carrotsearch.hppc.LongArrayList;
import dev.jitlake.ingest.reader.Content;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Where a chunk has its metadata and constants, and how far its events can be used. */
final class Layout {
    static final int METADATA = 0;
    static final int CHECKPOINT = 1;

    /** Marks the checkpoint that ends a flush: all that its events refer to has been written before it. */
    private static final int FLUSH_END = 2;

    private static final int MAX_RECORD_BYTES = 1 << 30;
    private static final int RECORD_HEAD_BYTES = 2 * Long.BYTES;

    /** Small enough to be hashed while it is in the processor's cache. */
    private static final int READ_BYTES = 1 << 18;

    /** A record of constants, and where it starts in the file. */
    record Checkpoint(long offset, Cursor pools) {}

    /** In the order of the file. */
    final List<Checkpoint> checkpoints = new ArrayList<>();

    /** Past the record's size and type. Null if nothing can be decoded. */
    @Nullable
    Cursor metadata;

    long usableBytes;

    private final Chunk.Header header;
    private final LongArrayList cuts = new LongArrayList();
    private @Nullable Cursor latestMetadata;

    private Layout(Chunk.Header header) {
        this.header = header;
    }

    /**
     * A finished chunk's header points to its metadata and to its last checkpoint, and each of those to the one before.
     *
     * @param records all that follows the header
     */
    static Layout ofFinished(Chunk.Header header, Cursor records) {
        Layout layout = new Layout(header);
        layout.usableBytes = header.size();
        layout.metadata = layout.pointedTo(records, header.metadataAt(), METADATA);
        for (long at = header.lastCheckpointAt(), distance = -1; distance != 0; at += distance) {
            Cursor in = layout.pointedTo(records, at, CHECKPOINT);
            distance = distanceToPrevious(in);
            if (distance > 0) {
                throw in.malformed("a checkpoint comes before its predecessor");
            }
            in.nextByte(); // kind
            layout.checkpoints.add(new Checkpoint(header.offset() + at, in));
        }
        Collections.reverse(layout.checkpoints);
        return layout;
    }

    private Cursor pointedTo(Cursor records, long start, int type) {
        if (start >= Chunk.HEADER_BYTES && start < header.size()) {
            Cursor in = records.at((int) start - Chunk.HEADER_BYTES);
            if (in.openRecord(records.limit) == type) {
                return in;
            }
        }
        throw new MalformedChunkException(
                header.offset() + 16, "the chunk's header does not lead to its metadata and constants");
    }

    private static long distanceToPrevious(Cursor checkpoint) {
        checkpoint.varint(); // start
        checkpoint.varint(); // duration
        return checkpoint.varint();
    }

    /**
     * Walks the records of a chunk that is unfinished or large, and copies out those that are not events.
     *
     * @param first the bytes after the header, which stay as they are; later stretches are about as long
     */
    static Layout byWalking(Chunk.Header header, Cursor first, Content content) throws IOException {
        Layout layout = new Layout(header);
        Cursor window = first;
        byte[] bytes = {};
        for (int count = first.limit; count > 0; ) {
            long left = header.size() - (content.position() - header.offset());
            int start = layout.walk(window, left == 0);
            layout.cuts.add(window.origin + start);
            int kept = window.limit - start;
            // The window grows with the bytes that come, not with a size that a record may lie about.
            int wanted = (int) Math.min(left, Math.max(first.limit, kept / 2));
            bytes = bytes.length < kept + wanted ? new byte[kept + wanted + wanted / 8] : bytes;
            System.arraycopy(window.bytes, start, bytes, 0, kept);
            count = read(content, bytes, kept, wanted);
            window = new Cursor(bytes, window.origin + start, 0, kept + count);
        }
        layout.checkpoints.removeIf(checkpoint -> checkpoint.offset - header.offset() >= layout.usableBytes);
        return layout;
    }

    /** Returns where the first record starts that is not wholly in the window. */
    private int walk(Cursor window, boolean endsChunk) {
        Cursor in = window.at(0);
        int start = 0;
        while (window.limit - start > (endsChunk ? 0 : RECORD_HEAD_BYTES)) {
            long size = in.varint();
            long type = in.varint();
            long before = window.origin + start - header.offset();
            if (size < in.position - start || size > Math.min(MAX_RECORD_BYTES, header.size() - before)) {
                throw new MalformedChunkException(window.origin + start, "a record has the impossible size " + size);
            } else if (size > window.limit - start) {
                break;
            }
            int end = start + (int) size;
            boolean endsFlush = (type == METADATA || type == CHECKPOINT) && keep(type, in, start, end);
            if (endsFlush || before + size == header.size()) {
                usableBytes = before + size;
                metadata = latestMetadata;
            }
            start = end;
            in.position = end;
        }
        return start;
    }

    /** Returns whether the record ends a flush. */
    private boolean keep(long type, Cursor in, int start, int end) {
        Cursor copy = new Cursor(
                Arrays.copyOfRange(in.bytes, start, end), in.origin + start, in.position - start, end - start);
        if (type == METADATA) {
            latestMetadata = copy;
            return false;
        }
        checkpoints.add(new Checkpoint(copy.origin, copy));
        distanceToPrevious(copy);
        return (copy.nextByte() & FLUSH_END) != 0;
    }

    /** Places in the file that cut the usable records of a walked chunk into stretches that can be held. */
    long[] stretchEnds() {
        long start = header.offset() + Chunk.HEADER_BYTES;
        long end = header.offset() + usableBytes;
        return LongStream.concat(
                        Arrays.stream(cuts.toArray()).filter(cut -> cut > start && cut < end), LongStream.of(end))
                .distinct()
                .toArray();
    }

    /** Returns less than the length only at the content's end. */
    static int read(Content content, byte[] buffer, int offset, int length) throws IOException {
        int filled = 0;
        for (int count = 0; count >= 0 && filled < length; filled += Math.max(0, count)) {
            count = content.read(buffer, offset + filled, Math.min(length - filled, READ_BYTES));
        }
        return filled;
    }
}
