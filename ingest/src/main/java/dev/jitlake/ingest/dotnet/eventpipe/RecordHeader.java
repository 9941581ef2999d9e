package dev.jitlake.ingest.dotnet.eventpipe;

import dev.jitlake.ingest.reader.CorruptTraceException;

/** The header of the current record of a block. In the compressed form, a field that is left out keeps its value. */
final class RecordHeader {
    private static final int ACTIVITY_ID_BYTES = 16;

    int metadataId;
    int sequence;

    /** The thread that wrote the record, and that numbers it. Version 6 gives an index for a thread, others its id. */
    long writer;

    /** The thread that the record is about. */
    long thread;

    int stack;
    long ticks;

    private final boolean isVersion6;
    private long payloadBytes;

    RecordHeader(boolean isVersion6) {
        this.isVersion6 = isVersion6;
    }

    /** Passes over a record, and points a cursor at its content. */
    void read(Payload block, boolean isCompressed, Payload content) throws CorruptTraceException {
        if (isCompressed) {
            readCompressed(block);
        } else {
            readPlain(block);
        }
        block.slice(payloadBytes, content);
        if (!isCompressed && !isVersion6) {
            block.skip(Math.min(block.remaining(), -block.position() & 3));
        }
    }

    private void readCompressed(Payload block) throws CorruptTraceException {
        int present = block.u8();
        if ((present & 0x01) != 0) {
            metadataId = (int) block.varint();
        }
        if ((present & 0x02) != 0) {
            sequence += (int) block.varint() + 1;
            writer = block.varint();
            block.varint(); // The processor.
        } else if (metadataId != 0 || isVersion6) {
            sequence++;
        }
        if ((present & 0x04) != 0) {
            thread = block.varint();
        }
        if ((present & 0x08) != 0) {
            stack = (int) block.varint();
        }
        ticks += block.varint();
        if (!isVersion6) {
            block.skip((long) Integer.bitCount(present & 0x30) * ACTIVITY_ID_BYTES);
        } else if ((present & 0x10) != 0) {
            block.varint(); // The list of labels.
        }
        if ((present & 0x80) != 0) {
            payloadBytes = block.varint();
        }
    }

    private void readPlain(Payload block) throws CorruptTraceException {
        block.skip(Integer.BYTES);
        metadataId = block.i32() & Integer.MAX_VALUE;
        sequence = block.i32();
        thread = block.i64();
        writer = block.i64();
        block.skip(Integer.BYTES);
        stack = block.i32();
        ticks = block.i64();
        block.skip(isVersion6 ? Integer.BYTES : 2 * ACTIVITY_ID_BYTES);
        payloadBytes = block.u32();
    }
}
