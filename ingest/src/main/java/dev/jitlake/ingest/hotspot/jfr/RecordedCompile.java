package dev.jitlake.ingest.hotspot.jfr;

import com.carrotsearch.hppc.sorting.IndirectSort;
import dev.jitlake.ingest.jvm.CallSite;
import dev.jitlake.ingest.jvm.InlineTree;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.schemas.PhaseRow;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The events of one compile. A large recording has millions of decisions and phases, so they are packed into longs. */
public final class RecordedCompile {
    private static final int STRIDE = 3;
    private static final int PHASE_BITS = 16;
    private static final long[] NONE = {};

    /** What {@link #readEnd} reads. */
    static final int END_BYTES = 3 * Long.BYTES + 4 * Integer.BYTES + 3;

    record Failure(long atNanos, @Nullable String message) {}

    /** {@link Recording#NO_METHOD} until the {@code jdk.Compilation} event has come. */
    int method = Recording.NO_METHOD;

    long startNanos;
    long durationNanos;
    int level;
    int codeSize;
    int inlinedBytes;
    long arenaBytes;
    boolean succeeded;
    boolean isOsr;

    /** Its number among the recording's texts, where the event names a known one. */
    int compiler = Numbering.NONE;

    List<Failure> failures = List.of();

    private long[] decisions = NONE;
    private int decisionCount;
    private long[] phases = NONE;
    private int phaseCount;

    /** Packs decisions for {@link #addDecisions}. */
    static final class DecisionBuffer {
        private long[] packed = new long[STRIDE * 256];
        private int length;

        void add(long atNanos, int caller, int callee, int offset, int verdict) {
            if (length == packed.length) {
                packed = Arrays.copyOf(packed, 2 * length);
            }
            packed[length++] = atNanos;
            packed[length++] = pair(caller, callee);
            packed[length++] = pair(offset, verdict);
        }

        boolean isEmpty() {
            return length == 0;
        }
    }

    /** Empties the buffer. Most compiles come in one stretch, and so their array is made once, to size. */
    void addDecisions(DecisionBuffer buffer) {
        int from = STRIDE * decisionCount;
        if (from + buffer.length > decisions.length) {
            decisions = Arrays.copyOf(decisions, from + Math.max(buffer.length, from / 2));
        }
        System.arraycopy(buffer.packed, 0, decisions, from, buffer.length);
        decisionCount += buffer.length / STRIDE;
        buffer.length = 0;
    }

    void addPhase(int name, long nanos) {
        if (phaseCount == phases.length) {
            phases = Arrays.copyOf(phases, phaseCount + phaseCount / 2 + 20);
        }
        phases[phaseCount++] = nanos << PHASE_BITS | name;
    }

    static boolean fitsPhase(int name, long nanos) {
        return name >>> PHASE_BITS == 0 && nanos >>> (Long.SIZE - PHASE_BITS) == 0;
    }

    /** Turns a chunk's numbers for methods into the recording's. */
    void renumber(int[] numbers) {
        method = renumbered(method, numbers);
        for (int i = 0; i < decisionCount; i++) {
            decisions[STRIDE * i + 1] = pair(renumbered(caller(i), numbers), renumbered(callee(i), numbers));
        }
    }

    private static int renumbered(int number, int[] numbers) {
        return number == Recording.NO_METHOD ? number : numbers[number];
    }

    int bytes() {
        return END_BYTES + Integer.BYTES + Long.BYTES * (STRIDE * decisionCount + phaseCount);
    }

    void write(ByteBuffer out) {
        out.putInt(method).putLong(startNanos).putLong(durationNanos).putLong(arenaBytes);
        out.putInt(codeSize).putInt(inlinedBytes).putInt(compiler);
        out.put((byte) level).put((byte) (succeeded ? 1 : 0)).put((byte) (isOsr ? 1 : 0));
        out.putInt(decisionCount);
        out.asLongBuffer().put(decisions, 0, STRIDE * decisionCount).put(phases, 0, phaseCount);
    }

    /** Takes the {@code jdk.Compilation} event from a part that was written, unless another part had it. */
    void readEnd(ByteBuffer in) {
        if (method != Recording.NO_METHOD) {
            in.position(in.position() + END_BYTES);
            return;
        }
        method = in.getInt();
        startNanos = in.getLong();
        durationNanos = in.getLong();
        arenaBytes = in.getLong();
        codeSize = in.getInt();
        inlinedBytes = in.getInt();
        compiler = in.getInt();
        level = in.get();
        succeeded = in.get() != 0;
        isOsr = in.get() != 0;
    }

    /** Takes all the events of a part that was written, and that is earlier than those taken so far. */
    void prepend(ByteBuffer in) {
        readEnd(in);
        int more = in.getInt();
        LongBuffer packed = in.asLongBuffer();
        decisions = joined(packed, STRIDE * more, decisions);
        decisionCount += more;
        phases = joined(packed, packed.remaining(), phases);
        phaseCount = phases.length;
    }

    private static long[] joined(LongBuffer earlier, int length, long[] later) {
        long[] all = new long[length + later.length];
        earlier.get(all, 0, length);
        System.arraycopy(later, 0, all, length, later.length);
        return all;
    }

    /** Puts the decisions in the order of time, which for a few compiles is not that of the file. */
    void sortDecisions() {
        int sorted = 1;
        while (sorted < decisionCount && atNanos(sorted - 1) <= atNanos(sorted)) {
            sorted++;
        }
        if (sorted < decisionCount) {
            int[] order = IndirectSort.mergesort(0, decisionCount, (a, b) -> Long.compare(atNanos(a), atNanos(b)));
            long[] unsorted = decisions.clone();
            for (int i = 0; i < decisionCount; i++) {
                System.arraycopy(unsorted, STRIDE * order[i], decisions, STRIDE * i, STRIDE);
            }
        }
    }

    /** They must be sorted. */
    void dropDecisionsUpTo(long nanos) {
        int dropped = 0;
        while (dropped < decisionCount && atNanos(dropped) <= nanos) {
            dropped++;
        }
        decisions = Arrays.copyOfRange(decisions, STRIDE * dropped, STRIDE * decisionCount);
        decisionCount -= dropped;
    }

    int decisionCount() {
        return decisionCount;
    }

    long atNanos(int decision) {
        return decisions[STRIDE * decision];
    }

    int caller(int decision) {
        return (int) (decisions[STRIDE * decision + 1] >> Integer.SIZE);
    }

    public int callee(int decision) {
        return (int) decisions[STRIDE * decision + 1];
    }

    int offset(int decision) {
        return Math.max(CallSite.UNKNOWN, (int) (decisions[STRIDE * decision + 2] >> Integer.SIZE));
    }

    int verdict(int decision) {
        return (int) decisions[STRIDE * decision + 2];
    }

    /** Whether a log's decisions are these, one for one. */
    public boolean alignsWith(InlineTree tree, Recording recording) {
        if (decisionCount != tree.sites.size()) {
            return false;
        }
        for (int i = 0; i < decisionCount; i++) {
            CallSite site = tree.sites.get(i);
            if (site.offset != offset(i)
                    || site.verdict.outcome()
                            != recording.verdicts.get(verdict(i)).outcome()) {
                return false;
            }
        }
        return true;
    }

    void emitPhases(int compileId, Recording recording, RowSink sink) {
        for (int i = 0; i < phaseCount; i++) {
            PhaseRow row = new PhaseRow(compileId, recording.texts.get((int) (phases[i] & (1 << PHASE_BITS) - 1)));
            row.timeNs = phases[i] >>> PHASE_BITS;
            sink.add(row);
        }
    }

    private static long pair(int high, int low) {
        return (long) high << Integer.SIZE | (low & 0xFFFFFFFFL);
    }
}
