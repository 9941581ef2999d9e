package dev.jitlake.ingest.dotnet.eventpipe;

import com.carrotsearch.hppc.IntObjectHashMap;
import com.carrotsearch.hppc.LongIntHashMap;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.Source;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Decodes the content of blocks, and follows each thread's sequence numbers to find what was lost. */
final class Blocks<K> {
    private static final int ACTIVITY_ID_BYTES = 16;

    long events;
    long lostEvents;

    private final int pointerBytes;
    private final EventListener<K> listener;
    private final Payload payload;
    private final IntObjectHashMap<@Nullable K> kinds = new IntObjectHashMap<>();
    private final LongIntHashMap lastSequence = new LongIntHashMap();

    /** A record's header. In the compressed form, a field that is left out keeps its value. */
    private static final class Header {
        int metadataId;
        int sequence;
        long thread;
        int stack;
        long ticks;
        long payloadBytes;

        void readCompressed(Payload block) throws CorruptTraceException {
            int present = block.u8();
            if ((present & 0x01) != 0) {
                metadataId = (int) block.varint();
            }
            if ((present & 0x02) != 0) {
                sequence += (int) block.varint() + 1;
                thread = block.varint();
                block.varint(); // The processor.
            } else if (metadataId != 0) {
                sequence++;
            }
            if ((present & 0x04) != 0) {
                block.varint(); // The thread described, which differs from the writer only for a sample.
            }
            if ((present & 0x08) != 0) {
                stack = (int) block.varint();
            }
            ticks += block.varint();
            block.skip((long) Integer.bitCount(present & 0x30) * ACTIVITY_ID_BYTES);
            if ((present & 0x80) != 0) {
                payloadBytes = block.varint();
            }
        }

        void readPlain(Payload block) throws CorruptTraceException {
            block.skip(Integer.BYTES);
            metadataId = block.i32() & Integer.MAX_VALUE;
            sequence = block.i32();
            block.skip(Long.BYTES);
            thread = block.i64();
            block.skip(Integer.BYTES);
            stack = block.i32();
            ticks = block.i64();
            block.skip(2 * ACTIVITY_ID_BYTES);
            payloadBytes = block.u32();
        }
    }

    Blocks(Source source, int pointerBytes, EventListener<K> listener) {
        this.pointerBytes = pointerBytes;
        this.listener = listener;
        this.payload = new Payload(source);
    }

    void read(String name, Payload block) throws IOException {
        switch (name) {
            case "EventBlock" -> records(block, false);
            case "MetadataBlock" -> records(block, true);
            case "StackBlock" -> stacks(block);
            case "SPBlock" -> sequencePoint(block);
            default -> {} // The format lets later versions add kinds of block.
        }
    }

    private void records(Payload block, boolean areMetadata) throws IOException {
        int headerBytes = block.u16();
        boolean compressed = (block.u16() & 1) != 0;
        block.skip(headerBytes - 2L * Short.BYTES);
        Header header = new Header();
        while (block.remaining() > 0) {
            if (compressed) {
                header.readCompressed(block);
            } else {
                header.readPlain(block);
            }
            block.slice(header.payloadBytes, payload);
            if (!compressed) {
                block.skip(Math.min(block.remaining(), -block.position() & 3));
            }
            if (areMetadata) {
                kinds.put(payload.i32(), listener.kindOf(payload.text(), payload.i32()));
            } else {
                event(header);
            }
        }
    }

    private void event(Header header) throws IOException {
        K kind = kinds.get(header.metadataId);
        if (kind == null && !kinds.containsKey(header.metadataId)) {
            throw payload.corrupt("an event of kind " + header.metadataId + ", which the trace does not define");
        }
        events++;
        int missing = header.sequence - lastSequence.put(header.thread, header.sequence) - 1;
        if (missing != 0) {
            // Numbers that start over are those of a new thread with an old id.
            lostEvents += Math.max(0, missing);
            listener.gap(header.thread);
        }
        if (kind != null) {
            listener.event(kind, header.thread, header.ticks, header.stack, payload);
        }
    }

    private void stacks(Payload block) throws IOException {
        int id = block.i32();
        for (long left = block.u32(); left > 0; left--) {
            block.slice(block.u32(), payload);
            long[] addresses = new long[payload.remaining() / pointerBytes];
            for (int i = 0; i < addresses.length; i++) {
                addresses[i] = pointerBytes == Long.BYTES ? payload.i64() : payload.u32();
            }
            listener.stack(id++, addresses);
        }
    }

    private void sequencePoint(Payload block) throws IOException {
        block.skip(Long.BYTES);
        for (long left = block.u32(); left > 0; left--) {
            long thread = block.i64();
            int sequence = block.i32();
            int missing = sequence - lastSequence.get(thread);
            if (missing > 0) {
                lostEvents += missing;
                lastSequence.put(thread, sequence);
                listener.gap(thread);
            }
        }
        listener.stacksExpire();
    }
}
