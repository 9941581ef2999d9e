package dev.jitlake.ingest.jfr;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.LongIntHashMap;
import com.carrotsearch.hppc.LongObjectHashMap;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A self-contained part of a recording. It is valid only while its {@link Chunks} visits it. */
public final class Chunk {
    static final int HEADER_BYTES = 68;

    private static final int METADATA = 0;
    private static final int CHECKPOINT = 1;

    /** Marks the checkpoint that ends a flush: all that its events refer to has been written before it. */
    private static final int FLUSH_END = 2;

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
        index(length, header.getLong(24), header.getLong(16));
    }

    private void index(int length, long metadataAt, long lastCheckpointAt) {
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
        if (finished && (lastMetadata != metadataAt || !checkpoints.contains((int) lastCheckpointAt))) {
            throw new MalformedChunkException(16, "the chunk's records do not lead to its metadata and constants");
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
        for (int start = HEADER_BYTES; start < end; start = in.limit) {
            in.position = start;
            in.limit = end;
            in.limit = start + (int) in.varint();
            long typeId = in.varint();
            if (typeId != METADATA && typeId != CHECKPOINT) {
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
        if (pools == null) {
            pools = indexPools();
        }
        LongIntHashMap pool = pools.get(typeId);
        int at = pool == null ? 0 : pool.get(key);
        if (at == 0) {
            return null;
        }
        Cursor in = new Cursor(bytes, at, end);
        return new Value(this, type(typeId, in)).scan(in);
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
        in.limit = start + (int) in.varint();
        in.varint();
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
