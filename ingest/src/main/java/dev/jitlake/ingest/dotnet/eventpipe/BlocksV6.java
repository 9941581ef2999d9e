package dev.jitlake.ingest.dotnet.eventpipe;

import com.carrotsearch.hppc.LongObjectHashMap;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.Source;
import java.io.IOException;

/**
 * The blocks of version 6, whose events name their thread, and by that their process, through a table. {@code
 * collect-linux} writes all events as one thread of no process, and numbers the table anew for each block.
 */
final class BlocksV6<K> extends Blocks<K> {
    static final int END = 0;
    static final int TRACE = 1;
    private static final int EVENTS = 2;
    private static final int METADATA = 3;
    private static final int SEQUENCE_POINT = 4;
    private static final int STACKS = 5;
    private static final int THREADS = 6;
    private static final int REMOVED_THREADS = 7;

    private static final int THREAD_NAME = 1;
    private static final int PROCESS_ID = 2;
    private static final int THREAD_ID = 3;
    private static final int KEY_AND_VALUE = 4;

    private static final int FORGETS_THREADS = 1;
    private static final int FORGETS_METADATA = 2;

    private record OsThread(long pid, long id) {}

    private final LongObjectHashMap<OsThread> threads = new LongObjectHashMap<>();

    BlocksV6(Source source, TraceHeader trace, EventListener<K> listener) {
        super(source, trace, listener);
    }

    void read(int kind, Payload block) throws IOException {
        switch (kind) {
            case EVENTS -> records(block, this::event);
            case METADATA -> metadata(block);
            case SEQUENCE_POINT -> sequencePoint(block);
            case STACKS -> stacks(block);
            case THREADS -> threads(block);
            case REMOVED_THREADS -> removeThreads(block);
            default -> {} // Labels say nothing of the JIT, and a minor version may add kinds of block.
        }
    }

    private void event(RecordHeader header) throws IOException {
        K kind = admit(header);
        OsThread thread = thread(header.thread);
        isRecordedFromOutside |= thread(header.writer).pid != thread.pid;
        if (listener.entersProcess(thread.pid)) {
            events++;
            if (kind != null) {
                listener.event(kind, thread.id, header.ticks, header.stack, payload);
            }
        }
    }

    private OsThread thread(long index) throws CorruptTraceException {
        OsThread thread = threads.get(index);
        if (thread == null) {
            throw payload.corrupt("an event of thread " + index + ", which the trace does not define");
        }
        return thread;
    }

    @Override
    void gap(long writer) {
        OsThread thread = threads.get(writer);
        if (thread != null && listener.entersProcess(thread.pid)) {
            listener.gap(thread.id);
        }
    }

    /** The fields that follow are not needed: the runtime describes none of its own events. */
    private void metadata(Payload block) throws CorruptTraceException {
        block.skip(block.u16());
        while (block.remaining() > 0) {
            block.slice(block.u16(), payload);
            kinds.put((int) payload.varint(), listener.kindOf(payload.utf8(), (int) payload.varint()));
        }
    }

    private void threads(Payload block) throws CorruptTraceException {
        while (block.remaining() > 0) {
            block.slice(block.u16(), payload);
            long index = payload.varint();
            long pid = trace.pid();
            long id = ~index;
            while (payload.remaining() > 0) {
                switch (payload.u8()) {
                    case THREAD_NAME -> payload.utf8();
                    case PROCESS_ID -> pid = payload.varint();
                    case THREAD_ID -> id = payload.varint();
                    case KEY_AND_VALUE -> {
                        payload.utf8();
                        payload.utf8();
                    }
                    default -> payload.skip(payload.remaining()); // An entry of a later version has no known length.
                }
            }
            threads.put(index, new OsThread(pid, id));
        }
    }

    private void removeThreads(Payload block) throws CorruptTraceException {
        while (block.remaining() > 0) {
            long index = block.varint();
            reached(index, (int) block.varint());
            lastSequence.remove(index);
            threads.remove(index);
        }
    }

    private void sequencePoint(Payload block) throws CorruptTraceException {
        block.skip(Long.BYTES);
        int flags = block.i32();
        for (long left = block.u32(); left > 0; left--) {
            reached(block.varint(), (int) block.varint());
        }
        if ((flags & FORGETS_THREADS) != 0) {
            threads.release();
            lastSequence.release();
        }
        if ((flags & FORGETS_METADATA) != 0) {
            kinds.release();
        }
        listener.stacksExpire();
    }
}
