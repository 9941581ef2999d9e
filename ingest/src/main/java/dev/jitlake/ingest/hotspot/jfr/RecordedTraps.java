package dev.jitlake.ingest.hotspot.jfr;

import com.carrotsearch.hppc.IntLongHashMap;
import dev.jitlake.ingest.reader.Spill;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A recording's deoptimizations. A storm has millions, so they wait in a {@link Spill}, in sorted blocks that are merged
 * in the end. Only the blocks that overlap in time are in memory together.
 */
final class RecordedTraps implements Closeable {
    private static final int TRAP_BYTES = Long.BYTES + 5 * Integer.BYTES;
    private static final int TRAPS_IN_A_BLOCK = 1 << 14;

    /** The method, the reason and the action are the recording's numbers. */
    record Trap(long atNanos, int compileId, int method, int offset, int reason, int action) {}

    private record Block(long start, int bytes, long firstNanos) {}

    /** @param rest null until the block is read */
    private record Next(long atNanos, Block block, @Nullable ByteBuffer rest) {}

    private final Spill spill = new Spill();
    private final List<Block> blocks = new ArrayList<>();
    private final List<Trap> latest = new ArrayList<>();
    private final IntLongHashMap firstByCompile = new IntLongHashMap();

    void add(Trap trap) {
        firstByCompile.put(trap.compileId, Math.min(trap.atNanos, firstIn(trap.compileId)));
        latest.add(trap);
        if (latest.size() == TRAPS_IN_A_BLOCK) {
            endBlock();
        }
    }

    /** When a compile's code first trapped, or {@link Long#MAX_VALUE}. */
    long firstIn(int compileId) {
        return firstByCompile.getOrDefault(compileId, Long.MAX_VALUE);
    }

    private void endBlock() {
        if (!latest.isEmpty()) {
            latest.sort(Comparator.comparingLong(Trap::atNanos));
            blocks.add(new Block(spill.size(), TRAP_BYTES * latest.size(), latest.get(0).atNanos));
            ByteBuffer out = spill.append(TRAP_BYTES * latest.size());
            for (Trap trap : latest) {
                out.putLong(trap.atNanos).putInt(trap.compileId).putInt(trap.method);
                out.putInt(trap.offset).putInt(trap.reason).putInt(trap.action);
            }
            latest.clear();
        }
    }

    /** In the order of time, and at one time in that of the file. */
    void forEach(Consumer<Trap> action) {
        endBlock();
        Queue<Next> queue = new PriorityQueue<>(
                Comparator.comparingLong(Next::atNanos).thenComparingLong(next -> next.block.start));
        blocks.forEach(block -> queue.add(new Next(block.firstNanos, block, null)));
        for (Next next = queue.poll(); next != null; next = queue.poll()) {
            ByteBuffer in = next.rest != null ? next.rest : spill.reader().read(next.block.start, next.block.bytes);
            action.accept(new Trap(in.getLong(), in.getInt(), in.getInt(), in.getInt(), in.getInt(), in.getInt()));
            if (in.hasRemaining()) {
                queue.add(new Next(in.getLong(in.position()), next.block, in));
            }
        }
    }

    @Override
    public void close() throws IOException {
        spill.close();
    }
}
