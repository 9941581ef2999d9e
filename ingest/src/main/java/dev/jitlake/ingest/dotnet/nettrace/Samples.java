package dev.jitlake.ingest.dotnet.nettrace;

import com.carrotsearch.hppc.IntObjectHashMap;
import dev.jitlake.ingest.dotnet.eventpipe.Payload;
import dev.jitlake.ingest.trace.CorruptTraceException;
import dev.jitlake.ingest.trace.RowSink;
import dev.jitlake.schemas.CounterRow;
import java.util.ArrayList;
import java.util.List;

/** Adds up the samples of each stack. The stacks wait in a journal, since the rundown names their frames last. */
final class Samples {
    private static final int OUTSIDE_MANAGED_CODE = 1;
    private static final long[] NO_FRAMES = {};

    private static final class Stack {
        final long[] addresses;
        long cpu;
        long nativeCpu;
        long allocatedBytes;

        Stack(long[] addresses) {
            this.addresses = addresses;
        }
    }

    private final Journal journal;
    private final IntObjectHashMap<Stack> stacks = new IntObjectHashMap<>();
    private final List<Stack> sampled = new ArrayList<>();
    private long cpuSamples;
    private long allocationTicks;

    Samples(Journal journal) {
        this.journal = journal;
    }

    void define(int id, long[] addresses) {
        stacks.put(id, new Stack(addresses));
    }

    void cpu(int stackId, Payload event) throws CorruptTraceException {
        Stack stack = use(stackId);
        stack.cpu++;
        stack.nativeCpu += event.i32() == OUTSIDE_MANAGED_CODE ? 1 : 0;
        cpuSamples++;
    }

    void allocation(int stackId, Payload event) throws CorruptTraceException {
        long bytes = event.u32();
        if (event.remaining() >= Integer.BYTES + Short.BYTES + Long.BYTES) {
            event.skip(Integer.BYTES + Short.BYTES);
            bytes = event.i64();
        }
        if (bytes > 0) {
            use(stackId).allocatedBytes += bytes;
        }
        allocationTicks++;
    }

    private Stack use(int id) {
        Stack stack = stacks.get(id);
        if (stack == null) {
            stack = new Stack(NO_FRAMES);
            stacks.put(id, stack);
        }
        if (stack.cpu == 0 && stack.allocatedBytes == 0) {
            sampled.add(stack);
        }
        return stack;
    }

    void stacksExpire() {
        for (Stack stack : sampled) {
            journal.putLong(stack.cpu);
            journal.putLong(stack.nativeCpu);
            journal.putLong(stack.allocatedBytes);
            journal.putInt(stack.addresses.length);
            for (long address : stack.addresses) {
                journal.putLong(address);
            }
        }
        sampled.clear();
        stacks.release();
    }

    boolean hasCpuSamples() {
        return cpuSamples > 0;
    }

    /** Returns whether every sample's innermost frame has a name. */
    boolean emit(CodeMap code, MethodIds methods, RowSink sink) {
        if (cpuSamples + allocationTicks == 0) {
            return true;
        }
        code.seal();
        Profile profile = new Profile();
        for (journal.rewind(); journal.hasMore(); ) {
            long cpu = journal.getLong();
            long nativeCpu = journal.getLong();
            long allocatedBytes = journal.getLong();
            long[] frames = new long[journal.getInt()];
            for (int i = 0; i < frames.length; i++) {
                // A return address lies just past its call, which may be the last instruction of a method.
                Root root = code.at(journal.getLong() - (i == 0 ? 0 : 1));
                frames[i] = root == null ? Profile.UNNAMED : methods.of(root);
            }
            profile.add(frames, cpu, nativeCpu, allocatedBytes);
        }
        if (cpuSamples > 0) {
            sink.add(new CounterRow("sample_count", "cpu", cpuSamples));
        }
        if (allocationTicks > 0) {
            sink.add(new CounterRow("sample_count", "alloc", allocationTicks));
        }
        return profile.emit(sink);
    }
}
