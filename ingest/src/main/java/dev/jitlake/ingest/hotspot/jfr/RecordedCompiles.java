package dev.jitlake.ingest.hotspot.jfr;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntIntHashMap;
import com.carrotsearch.hppc.IntObjectHashMap;
import com.carrotsearch.hppc.LongArrayList;
import dev.jitlake.ingest.reader.Spill;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/**
 * A recording's compiles. No row is final before the last event, which can show a size as wrong or decisions as lost,
 * and a log asks for compiles in an order of its own. So they wait in a {@link Spill}, and memory holds only where.
 * What one chunk has of a compile is one block, which points to that of an earlier chunk.
 */
final class RecordedCompiles implements Closeable {
    private static final int LINK_BYTES = Long.BYTES + Integer.BYTES;

    private final Spill spill = new Spill();
    private final IntObjectHashMap<List<RecordedCompile.Failure>> failures = new IntObjectHashMap<>();

    /** By compile id, the index into the lists below. */
    private final IntIntHashMap slots = new IntIntHashMap();

    private final IntArrayList roots = new IntArrayList();
    private final LongArrayList lastStarts = new LongArrayList();

    /** 0 where there is no block. */
    private final IntArrayList lastSizes = new IntArrayList();

    /** Takes what one chunk has of a compile. */
    void add(int id, RecordedCompile part) {
        int slot = slot(id);
        long start = spill.size();
        int bytes = LINK_BYTES + part.bytes();
        part.write(spill.append(bytes).putLong(lastStarts.get(slot)).putInt(lastSizes.get(slot)));
        lastStarts.set(slot, start);
        lastSizes.set(slot, bytes);
        if (part.method != Recording.NO_METHOD) {
            roots.set(slot, part.method);
        }
    }

    void addFailure(int id, RecordedCompile.Failure failure) {
        slot(id);
        if (!failures.containsKey(id)) {
            failures.put(id, new ArrayList<>(1));
        }
        failures.get(id).add(failure);
    }

    private int slot(int id) {
        if (slots.putIfAbsent(id, roots.size())) {
            roots.add(Recording.NO_METHOD);
            lastStarts.add(0);
            lastSizes.add(0);
        }
        return slots.get(id);
    }

    int size() {
        return slots.size();
    }

    /** In rising order. */
    int[] ids() {
        int[] ids = slots.keys().toArray();
        Arrays.sort(ids);
        return ids;
    }

    /** The number of a compile's method, or {@link Recording#NO_METHOD} without its end. */
    int root(int id) {
        int slot = slots.getOrDefault(id, -1);
        return slot < 0 ? Recording.NO_METHOD : roots.get(slot);
    }

    /** Once all chunks are added, each thread may have one. */
    Loader loader() {
        return new Loader();
    }

    final class Loader {
        private final Spill.Reader reader = spill.reader();

        /** A new copy of all that the recording has of one of its compiles. */
        RecordedCompile load(int id) {
            RecordedCompile compile = new RecordedCompile();
            forEachBlock(id, Integer.MAX_VALUE, compile::prepend);
            compile.sortDecisions();
            List<RecordedCompile.Failure> own = failures.get(id);
            if (own != null) {
                compile.failures = own.stream()
                        .sorted(Comparator.comparingLong(RecordedCompile.Failure::atNanos))
                        .toList();
            }
            return compile;
        }

        /** The same without decisions, phases and failures. */
        RecordedCompile loadEnd(int id) {
            RecordedCompile compile = new RecordedCompile();
            forEachBlock(id, LINK_BYTES + RecordedCompile.END_BYTES, compile::readEnd);
            return compile;
        }

        /** The latest first. */
        private void forEachBlock(int id, int maxBytes, Consumer<ByteBuffer> action) {
            int slot = slots.get(id);
            long start = lastStarts.get(slot);
            for (int bytes = lastSizes.get(slot); bytes > 0; ) {
                ByteBuffer block = reader.read(start, Math.min(bytes, maxBytes));
                start = block.getLong();
                bytes = block.getInt();
                action.accept(block);
            }
        }
    }

    @Override
    public void close() throws IOException {
        spill.close();
    }
}
