package dev.jitlake.ingest.hotspot.jfr.chunk;

import com.carrotsearch.hppc.LongLongHashMap;
import com.carrotsearch.hppc.LongObjectHashMap;
import java.nio.ByteBuffer;
import java.util.LongSummaryStatistics;
import org.jspecify.annotations.Nullable;

/**
 * A self-contained part of a recording: its clock, types and constants. Threads may share it. Its constants last only
 * until its {@link Events} have all been taken.
 */
public final class Chunk {
    static final int HEADER_BYTES = 68;

    private static final int LAST_OF_VM = 2;
    private static final int SYMBOL_BITS = 24;

    final Layout layout;

    private final Header header;
    private final Metadata metadata;

    /** By type and key: the number of a constant's checkpoint, above its position there. */
    private volatile @Nullable LongObjectHashMap<LongLongHashMap> pools;

    /**
     * What a chunk says of itself.
     *
     * @param offset where it starts in its file
     * @param isClosed false if the VM was still writing it
     * @param mayBeLast only format 2.1 tells that it is not the VM's last one
     */
    record Header(
            long offset,
            long size,
            long lastCheckpointAt,
            long metadataAt,
            long startNanos,
            long durationNanos,
            long startTicks,
            double nanosPerTick,
            boolean isClosed,
            boolean mayBeLast) {
        static Header of(byte[] bytes, long offset) {
            ByteBuffer in = ByteBuffer.wrap(bytes);
            if (in.getLong(56) <= 0 || in.getLong(32) <= 0 || in.getLong(40) < 0) {
                throw new MalformedChunkException(offset + 32, "the chunk's clock is impossible");
            }
            return new Header(
                    offset,
                    in.getLong(8),
                    in.getLong(16),
                    in.getLong(24),
                    in.getLong(32),
                    in.getLong(40),
                    in.getLong(48),
                    1e9 / in.getLong(56),
                    bytes[64] == 0,
                    bytes[7] <= 0 || (bytes[67] & LAST_OF_VM) != 0);
        }
    }

    Chunk(Header header, Layout layout, Metadata metadata) {
        this.header = header;
        this.layout = layout;
        this.metadata = metadata;
    }

    /** Where the chunk starts in its file. */
    public long offset() {
        return header.offset;
    }

    /** How many of its bytes can be used: all, unless the file is cut short. */
    public long usableBytes() {
        return layout.usableBytes;
    }

    public long startNanos() {
        return header.startNanos;
    }

    public long endNanos() {
        return header.startNanos + header.durationNanos;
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

    /** Whether the VM ran on after it had finished this chunk. */
    public boolean precedesAnother() {
        return isFinished() && !header.mayBeLast;
    }

    /** Whether async-profiler wrote it, and not the VM. */
    public boolean isOfAsyncProfiler() {
        return metadata.declares("profiler.Log");
    }

    /** False if the VM was still writing the chunk, or the file is cut short within it. */
    public boolean isFinished() {
        return header.isClosed && layout.usableBytes == header.size;
    }

    /** An event's start as nanoseconds since the epoch. */
    public long epochNanos(long ticks) {
        return header.startNanos + nanos(ticks - header.startTicks);
    }

    public long nanos(long ticks) {
        return (long) (ticks * header.nanosPerTick);
    }

    /** The name of the type with an id, as a setting refers to it. */
    public @Nullable String typeName(long id) {
        JfrType type = metadata.type(id);
        return type == null ? null : type.name();
    }

    /** The failure to throw for events that cannot all be right; it will name the file and the position. */
    public RuntimeException malformed(String cause) {
        return new MalformedChunkException(header.offset, cause);
    }

    @Nullable
    Value constant(long typeId, long key) {
        LongLongHashMap pool = pools().get(typeId);
        long place = pool == null ? 0 : pool.get(key);
        if (place == 0) {
            return null;
        }
        Cursor in =
                layout.checkpoints.get((int) (place >>> Integer.SIZE)).pools().at((int) place);
        return new Value(this, type(typeId, in), in).scan(in);
    }

    private LongObjectHashMap<LongLongHashMap> pools() {
        LongObjectHashMap<LongLongHashMap> known = pools;
        return known != null ? known : indexPools();
    }

    private synchronized LongObjectHashMap<LongLongHashMap> indexPools() {
        LongObjectHashMap<LongLongHashMap> index = pools;
        if (index == null) {
            index = new LongObjectHashMap<>();
            for (int i = 0; i < layout.checkpoints.size(); i++) {
                Cursor start = layout.checkpoints.get(i).pools();
                indexCheckpoint(start.at(start.position), (long) i << Integer.SIZE, index);
            }
            pools = index;
        }
        return index;
    }

    private void indexCheckpoint(Cursor in, long place, LongObjectHashMap<LongLongHashMap> index) {
        for (int poolCount = in.count(); poolCount > 0; poolCount--) {
            Value constant = new Value(this, type(in.varint(), in), in);
            LongLongHashMap pool = index.get(constant.type().id);
            if (pool == null) {
                pool = new LongLongHashMap();
                index.put(constant.type().id, pool);
            }
            for (int n = in.count(); n > 0; n--) {
                pool.put(in.varint(), place | in.position);
                constant.scan(in);
            }
        }
        if (in.position != in.limit) {
            throw in.malformed("a checkpoint's constants do not fill it");
        }
    }

    JfrType type(long id, Cursor at) {
        JfrType type = metadata.type(id);
        if (type == null) {
            throw at.malformed("the metadata has no type " + id);
        }
        return type;
    }
}
