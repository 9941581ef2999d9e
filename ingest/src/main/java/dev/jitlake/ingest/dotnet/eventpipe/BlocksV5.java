package dev.jitlake.ingest.dotnet.eventpipe;

import dev.jitlake.ingest.reader.Source;
import java.io.IOException;

/** The blocks of versions 4 and 5, which hold one process. */
final class BlocksV5<K> extends Blocks<K> {
    BlocksV5(Source source, TraceHeader trace, EventListener<K> listener) {
        super(source, trace, listener);
    }

    void read(String name, Payload block) throws IOException {
        switch (name) {
            case "EventBlock" -> records(block, this::event);
            case "MetadataBlock" ->
                records(block, header -> kinds.put(payload.i32(), listener.kindOf(payload.text(), payload.i32())));
            case "StackBlock" -> stacks(block);
            case "SPBlock" -> sequencePoint(block);
            default -> {} // The format lets later versions add kinds of block.
        }
    }

    private void event(RecordHeader header) throws IOException {
        K kind = admit(header);
        events++;
        if (kind != null) {
            listener.event(kind, header.writer, header.ticks, header.stack, payload);
        }
    }

    private void sequencePoint(Payload block) throws IOException {
        block.skip(Long.BYTES);
        for (long left = block.u32(); left > 0; left--) {
            reached(block.i64(), block.i32());
        }
        listener.stacksExpire();
    }

    @Override
    void gap(long writer) {
        listener.gap(writer);
    }
}
