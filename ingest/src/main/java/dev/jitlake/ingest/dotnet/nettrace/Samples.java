package dev.jitlake.ingest.dotnet.nettrace;

import com.carrotsearch.hppc.IntObjectHashMap;
import dev.jitlake.ingest.dotnet.eventpipe.Payload;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.schemas.Column;
import dev.jitlake.schemas.CounterRow;
import dev.jitlake.schemas.SampleKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Adds up the samples of each stack. The stacks wait in a journal, since the rundown names their frames last. */
final class Samples {
    private static final int OUTSIDE_MANAGED_CODE = 1;
    private static final long[] NO_FRAMES = {};
    private static final List<SampleKind> KINDS = List.of(SampleKind.values());

    private static final class Stack {
        final long[] addresses;

        /** In the order of {@link #KINDS}; null until it is sampled. */
        long @Nullable [] weights;

        Stack(long[] addresses) {
            this.addresses = addresses;
        }
    }

    private final Journal journal;
    private final IntObjectHashMap<Stack> stacks = new IntObjectHashMap<>();
    private final List<Stack> sampled = new ArrayList<>();
    private final Map<SampleKind, Long> counts = new EnumMap<>(SampleKind.class);

    Samples(Journal journal) {
        this.journal = journal;
    }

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

    boolean hasCpuSamples() {
        return counts.containsKey(SampleKind.CPU) || counts.containsKey(SampleKind.NATIVE);
    }

    /** Leaves out what the tracing itself ran. Returns whether every other sample's innermost frame has a name. */
    boolean emit(CodeMap code, Recorder recorder, Regimes regimes, MethodIds methods, RowSink sink) {
        Profile profile = new Profile();
        for (journal.rewind(); journal.hasMore(); ) {
            long[] weights = journal.getLongs();
            long[] addresses = journal.getLongs();
            @Nullable Root[] frames = new Root[addresses.length];
            for (int i = 0; i < frames.length; i++) {
                frames[i] = i == 0 ? code.at(addresses[i]) : code.returningTo(addresses[i]);
            }
            if (recorder.owns(frames)) {
                KINDS.forEach(kind -> profile.leaveOut(kind, weights[KINDS.indexOf(kind)]));
                continue;
            }
            regimes.ranInProgram(frames);
            long[] ids = Arrays.stream(frames)
                    .dropWhile(recorder::isSamplersStop)
                    .mapToLong(frame -> frame == null ? Profile.UNNAMED : methods.of(frame))
                    .toArray();
            KINDS.forEach(kind -> profile.add(kind, ids, weights[KINDS.indexOf(kind)]));
        }
        counts.forEach((kind, count) -> sink.add(new CounterRow("sample_count", Column.textOf(kind), count)));
        return profile.emit(sink);
    }
}
