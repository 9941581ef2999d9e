package dev.jitlake.ingest.dotnet.eventpipe;

import com.carrotsearch.hppc.IntObjectHashMap;
import com.carrotsearch.hppc.LongIntHashMap;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.Source;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Decodes the blocks that all versions have, and follows each writer's sequence numbers to find what was lost. */
abstract sealed class Blocks<K> permits BlocksV5, BlocksV6 {
    long events;
    long lostEvents;

    /** Whether one process wrote down the events of another. */
    boolean isRecordedFromOutside;

    final TraceHeader trace;
    final EventListener<K> listener;
    final Payload payload;
    final IntObjectHashMap<@Nullable K> kinds = new IntObjectHashMap<>();
    final LongIntHashMap lastSequence = new LongIntHashMap();

    /** Takes a record, whose content is in {@link #payload}. */
    interface RecordAction {
        void accept(RecordHeader header) throws IOException;
    }

    Blocks(Source source, TraceHeader trace, EventListener<K> listener) {
        this.trace = trace;
        this.listener = listener;
        this.payload = new Payload(source);
    }

    /** What the writer wrote next does not follow on what it wrote last. */
    abstract void gap(long writer);

    final void records(Payload block, RecordAction action) throws IOException {
        int headerBytes = block.u16();
        boolean compressed = (block.u16() & 1) != 0;
        block.skip(headerBytes - 2L * Short.BYTES);
        RecordHeader header = new RecordHeader(trace.isVersion6());
        while (block.remaining() > 0) {
            header.read(block, compressed, payload);
            action.accept(header);
        }
    }

    /** Checks an event's number, and returns its kind; null if the listener passes over it. */
    final @Nullable K admit(RecordHeader header) throws CorruptTraceException {
        K kind = kinds.get(header.metadataId);
        if (kind == null && !kinds.containsKey(header.metadataId)) {
            throw payload.corrupt("an event of kind " + header.metadataId + ", which the trace does not define");
        }
        int missing = header.sequence - lastSequence.put(header.writer, header.sequence) - 1;
        if (missing != 0) {
            // Numbers that start over are those of a new thread with an old id.
            lostEvents += Math.max(0, missing);
            gap(header.writer);
        }
        return kind;
    }

    /** Takes the number of the last event that a writer tried to write. */
    final void reached(long writer, int sequence) {
        int missing = sequence - lastSequence.get(writer);
        if (missing > 0) {
            lostEvents += missing;
            lastSequence.put(writer, sequence);
            gap(writer);
        }
    }

    final void stacks(Payload block) throws IOException {
        int id = block.i32();
        for (long left = block.u32(); left > 0; left--) {
            block.slice(block.u32(), payload);
            long[] addresses = new long[payload.remaining() / trace.pointerBytes()];
            for (int i = 0; i < addresses.length; i++) {
                addresses[i] = trace.pointerBytes() == Long.BYTES ? payload.i64() : payload.u32();
            }
            listener.stack(id++, addresses);
        }
    }
}
