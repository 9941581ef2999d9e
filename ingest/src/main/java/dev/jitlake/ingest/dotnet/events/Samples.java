package dev.jitlake.ingest.dotnet.events;

import com.carrotsearch.hppc.IntObjectHashMap;
import dev.jitlake.ingest.dotnet.eventpipe.Payload;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.Journal;
import dev.jitlake.schemas.SampleKind;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Adds up the samples of each stack. The stacks wait in a journal, since the rundown names their frames last. */
public final class Samples {
    private static final int OUTSIDE_MANAGED_CODE = 1;
    private static final long[] NO_FRAMES = {};
    public static final List<SampleKind> KINDS = List.of(SampleKind.values());

    private static final class Stack {
        final long[] addresses;

        /** In the order of {@link #KINDS}; null until it is sampled. */
        long @Nullable [] weights;

        Stack(long[] addresses) {
            this.addresses = addresses;
        }
    }

    public final Map<SampleKind, Long> counts = new EnumMap<>(SampleKind.class);

    final Journal journal = new Journal();
    private final IntObjectHashMap<Stack> stacks = new IntObjectHashMap<>();
    private final List<Stack> sampled = new ArrayList<>();

    void define(int id, long[] addresses) {
        stacks.put(id, new Stack(addresses));
    }

    long[] addresses(int stackId) {
        Stack stack = stacks.get(stackId);
        return stack == null ? NO_FRAMES : stack.addresses;
    }

    /** The sampler takes every managed thread. One that sleeps or is blocked is outside managed code. */
    void cpu(int stackId, Payload event) throws CorruptTraceException {
        add(stackId, event.i32() == OUTSIDE_MANAGED_CODE ? SampleKind.NATIVE : SampleKind.CPU, 1);
    }

    void allocation(int stackId, Payload event) throws CorruptTraceException {
        long bytes = event.u32();
        if (event.remaining() >= Integer.BYTES + Short.BYTES + Long.BYTES) {
            event.skip(Integer.BYTES + Short.BYTES);
            bytes = event.i64();
        }
        add(stackId, SampleKind.ALLOC, Math.max(0, bytes));
    }

    private void add(int id, SampleKind kind, long weight) {
        Stack stack = stacks.get(id);
        if (stack == null) {
            stack = new Stack(NO_FRAMES);
            stacks.put(id, stack);
        }
        if (stack.weights == null) {
            stack.weights = new long[KINDS.size()];
            sampled.add(stack);
        }
        stack.weights[KINDS.indexOf(kind)] += weight;
        counts.merge(kind, 1L, Long::sum);
    }

    void stacksExpire() {
        for (Stack stack : sampled) {
            journal.putLongs(Objects.requireNonNull(stack.weights));
            journal.putLongs(stack.addresses);
        }
        sampled.clear();
        stacks.release();
    }

    public boolean hasCpuSamples() {
        return counts.containsKey(SampleKind.CPU) || counts.containsKey(SampleKind.NATIVE);
    }

    /** Gives each sampled stack's frames, innermost first and null without a name, and its weights by {@link #KINDS}. */
    public void forEach(CodeMap code, BiConsumer<@Nullable Root[], long[]> action) {
        for (journal.rewind(); journal.hasMore(); ) {
            long[] weights = journal.getLongs();
            long[] addresses = journal.getLongs();
            @Nullable Root[] frames = new Root[addresses.length];
            for (int i = 0; i < frames.length; i++) {
                frames[i] = i == 0 ? code.at(addresses[i]) : code.returningTo(addresses[i]);
            }
            action.accept(frames, weights);
        }
    }
}
