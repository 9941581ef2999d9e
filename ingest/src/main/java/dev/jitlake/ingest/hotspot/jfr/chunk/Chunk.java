package dev.jitlake.ingest.hotspot.jfr.chunk;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.LongIntHashMap;
import com.carrotsearch.hppc.LongObjectHashMap;
import java.nio.ByteBuffer;
import java.util.LongSummaryStatistics;
import org.jspecify.annotations.Nullable;

/** A self-contained part of a recording. It is valid only while its {@link Chunks} visits it. */
public final class Chunk {
    static final int HEADER_BYTES = 68;

    private static final int METADATA = 0;
    private static final int CHECKPOINT = 1;

    /** Marks the checkpoint that ends a flush: all that its events refer to has been written before it. */
    private static final int FLUSH_END = 2;

    private static final int LAST_OF_VM = 2;
    private static final int SYMBOL_BITS = 24;

    private final byte[] bytes;
    private final long offset;
    private final long size;
    private final long startNanos;
    private final long durationNanos;
    private final long startTicks;
    private final double nanosPerTick;
    private final boolean finished;
    private final IntArrayList checkpoints = new IntArrayList();
    private int end = HEADER_BYTES;
    private @Nullable Metadata metadata;
    private @Nullable LongObjectHashMap<LongIntHashMap> pools;

    /** @param length less than the size in the header if the file is cut short */
    Chunk(byte[] bytes, int length, long offset) {
        ByteBuffer header = ByteBuffer.wrap(bytes);
        this.bytes = bytes;
        this.offset = offset;
        this.size = header.getLong(8);
        this.startNanos = header.getLong(32);
        this.durationNanos = header.getLong(40);
        this.startTicks = header.getLong(48);
        this.nanosPerTick = 1e9 / header.getLong(56);
        this.finished = bytes[64] == 0 && length == size;
        if (header.getLong(56) <= 0 || startNanos <= 0 || durationNanos < 0) {
            throw new MalformedChunkException(32, "the chunk's clock is impossible");
        }
        if (finished) {
            follow(header.getLong(24), header.getLong(16));
        } else {
            index(length);
        }
    }

    /** A finished chunk's header points to its metadata and to its last checkpoint, and each of those to the one before. */
    private void follow(long metadataAt, long lastCheckpointAt) {
        end = (int) size;
        metadata = Metadata.read(pointedTo(metadataAt, METADATA));
        for (long at = lastCheckpointAt, distance = -1; distance != 0; at += distance) {
            Cursor in = pointedTo(at, CHECKPOINT);
            in.varint(); // start
            in.varint(); // duration
            distance = in.varint();
            if (distance > 0) {
                throw in.malformed("a checkpoint comes before its predecessor");
            }
            checkpoints.add((int) at);
        }
        checkpoints.reverse();
    }

    private Cursor pointedTo(long start, int type) {
        if (start >= HEADER_BYTES && start < end) {
            Cursor in = new Cursor(bytes, (int) start, end);
            if (open(in) == type) {
                return in;
            }
        }
        throw new MalformedChunkException(16, "the chunk's header does not lead to its metadata and constants");
    }

    /** Limits a cursor to the record that starts under it, and returns the record's type. */
    private long open(Cursor in) {
        int start = in.position;
        in.limit = end;
        long recordSize = in.varint();
        long type = in.varint();
        if (recordSize < in.position - start || recordSize > end - start) {
            throw new MalformedChunkException(start, "a record has the impossible size " + recordSize);
        }
        in.limit = start + (int) recordSize;
        return type;
    }

    /** Walks the records of a chunk that is not finished, to find how far they can be used. */
    private void index(int length) {
        Cursor in = new Cursor(bytes, HEADER_BYTES, length);
        int lastMetadata = -1;
        int usableMetadata = -1;
        while (in.position < length && (length == size || length - in.position > 2 * Long.BYTES)) {
            int start = in.position;
            long recordSize = in.varint();
            long type = in.varint();
            if (recordSize < in.position - start || recordSize > size - start) {
                throw new MalformedChunkException(start, "a record has the impossible size " + recordSize);
            } else if (recordSize > length - start) {
                break;
            }
            boolean endsFlush = false;
            if (type == METADATA) {
                lastMetadata = start;
            } else if (type == CHECKPOINT) {
                checkpoints.add(start);
                endsFlush = (checkpointKind(in) & FLUSH_END) != 0;
            }
            in.position = start + (int) recordSize;
            if (endsFlush || in.position == size) {
                end = in.position;
                usableMetadata = lastMetadata;
            }
        }
        metadata = usableMetadata < 0 ? null : Metadata.read(record(usableMetadata));
    }

    private static int checkpointKind(Cursor in) {
        in.varint(); // start
        in.varint(); // duration
        in.varint(); // distance to the checkpoint before
        return in.nextByte();
    }

    /** Where the chunk starts in its file. */
    public long offset() {
        return offset;
    }

    /** How many of its bytes can be used: all, unless the file is cut short. */
    public long usableBytes() {
        return metadata == null ? 0 : end;
    }

    public long startNanos() {
        return startNanos;
    }

    public long endNanos() {
        return startNanos + durationNanos;
    }

    /**
     * Whether the VM had written a chunk before this one, as far as JDK 8 to 25 show it. They count their chunks from 1 in
     * the keys of the symbols. JDK 25 starts at 2, and has one symbol with a 1 in every chunk.
     */
    public boolean followsAnother() {
        LongSummaryStatistics counts = new LongSummaryStatistics();
        for (var pool : pools()) {
            if ("jdk.types.Symbol".equals(typeName(pool.key))) {
                for (var symbol : pool.value) {
                    counts.accept(symbol.key >>> SYMBOL_BITS);
                }
            }
        }
        return counts.getMax() > (counts.getMin() == 1 ? 2 : 1);
    }

    /** Whether the VM ran on after it had finished this chunk. Only format 2.1 marks a VM's last one. */
    public boolean precedesAnother() {
        return finished && bytes[7] > 0 && (bytes[67] & LAST_OF_VM) == 0;
    }

    /** Whether async-profiler wrote it, and not the VM. */
    public boolean isOfAsyncProfiler() {
        return metadata != null && metadata.declares("profiler.Log");
    }

    /** False if the VM was still writing the chunk, or the file is cut short within it. */
    public boolean isFinished() {
        return finished;
    }

    /** An event's start as nanoseconds since the epoch. */
    public long epochNanos(long ticks) {
        return startNanos + nanos(ticks - startTicks);
    }

    public long nanos(long ticks) {
        return (long) (ticks * nanosPerTick);
    }

    /** The name of the type with an id, as a setting refers to it. */
    public @Nullable String typeName(long id) {
        JfrType type = metadata == null ? null : metadata.type(id);
        return type == null ? null : type.name();
    }

    /** Makes the handler for one type of event, given the object in which each of them will come. */
    @FunctionalInterface
    public interface Subscriber {
        /** Null to pass over these events. */
        @Nullable
        Runnable handlerFor(Value event);
    }

    private record Subscription(Value event, @Nullable Runnable handler) {}

    /** Goes through the events in the order of the file. */
    public void forEachEvent(Subscriber subscriber) {
        if (metadata == null) {
            return;
        }
        LongObjectHashMap<Subscription> subscriptions = new LongObjectHashMap<>();
        Cursor in = cursor();
        int checkpointsMet = 0;
        for (int start = HEADER_BYTES; start < end; start = in.limit) {
            in.position = start;
            long typeId = open(in);
            if (typeId == CHECKPOINT) {
                if (checkpointsMet == checkpoints.size() || checkpoints.get(checkpointsMet++) != start) {
                    throw in.malformed("the chunk's records do not lead to its constants");
                }
            } else if (typeId != METADATA) {
                Subscription subscription = subscriptions.get(typeId);
                if (subscription == null) {
                    Value event = new Value(this, type(typeId, in));
                    subscription = new Subscription(event, subscriber.handlerFor(event));
                    subscriptions.put(typeId, subscription);
                }
                if (subscription.handler != null) {
                    subscription.event.scan(in);
                    if (in.position != in.limit) {
                        throw in.malformed("a " + subscription.event.type().name() + " event does not fill its record");
                    }
                    subscription.handler.run();
                }
            }
        }
    }

    @Nullable
    Value constant(long typeId, long key) {
        LongIntHashMap pool = pools().get(typeId);
        int at = pool == null ? 0 : pool.get(key);
        if (at == 0) {
            return null;
        }
        Cursor in = new Cursor(bytes, at, end);
        return new Value(this, type(typeId, in)).scan(in);
    }

    private LongObjectHashMap<LongIntHashMap> pools() {
        if (pools == null) {
            pools = indexPools();
        }
        return pools;
    }

    private LongObjectHashMap<LongIntHashMap> indexPools() {
        LongObjectHashMap<LongIntHashMap> index = new LongObjectHashMap<>();
        for (int i = 0; i < checkpoints.size() && checkpoints.get(i) < end; i++) {
            Cursor in = record(checkpoints.get(i));
            checkpointKind(in);
            for (int poolCount = in.count(); poolCount > 0; poolCount--) {
                Value constant = new Value(this, type(in.varint(), in));
                LongIntHashMap pool = index.get(constant.type().id);
                if (pool == null) {
                    pool = new LongIntHashMap();
                    index.put(constant.type().id, pool);
                }
                for (int n = in.count(); n > 0; n--) {
                    pool.put(in.varint(), in.position);
                    constant.scan(in);
                }
            }
            if (in.position != in.limit) {
                throw in.malformed("a checkpoint's constants do not fill it");
            }
        }
        return index;
    }

    /** A cursor past the size and type of a record. */
    private Cursor record(int start) {
        Cursor in = new Cursor(bytes, start, end);
        open(in);
        return in;
    }

    Cursor cursor() {
        return new Cursor(bytes, HEADER_BYTES, end);
    }

    JfrType type(long id, Cursor at) {
        JfrType type = metadata == null ? null : metadata.type(id);
        if (type == null) {
            throw at.malformed("the metadata has no type " + id);
        }
        return type;
    }
}
