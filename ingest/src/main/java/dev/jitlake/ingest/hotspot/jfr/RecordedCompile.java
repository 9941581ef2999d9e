package dev.jitlake.ingest.hotspot.jfr;

import dev.jitlake.ingest.jvm.CallSite;
import dev.jitlake.ingest.jvm.InlineTree;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.schemas.PhaseRow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The events of one compile. A large recording has millions of decisions and phases, so they are packed into longs. */
public final class RecordedCompile {
    private static final int STRIDE = 3;
    private static final int PHASE_BITS = 16;
    private static final long[] NONE = {};

    record Failure(long atNanos, @Nullable String message) {}

    /** {@link Recording#NO_METHOD} until the {@code jdk.Compilation} event has come. */
    public int method = Recording.NO_METHOD;

    long startNanos;
    long durationNanos;
    int level;
    int codeSize;
    int inlinedBytes;
    long arenaBytes;
    boolean succeeded;
    boolean isOsr;

    @Nullable
    String compiler;

    List<Failure> failures = List.of();

    private long[] decisions = NONE;
    private int decisionCount;
    private boolean sorted = true;
    private long[] phases = NONE;
    private int phaseCount;

    /** Gathers a stretch of one compile's decisions, so that the compile's own array is made once, to size. */
    static final class DecisionBuffer {
        private final Recording recording;
        private long[] packed = new long[STRIDE * 256];
        private int length;
        private int compileId;

        DecisionBuffer(Recording recording) {
            this.recording = recording;
        }

        void add(int id, long atNanos, int caller, int callee, int offset, int verdict) {
            if (id != compileId || length == packed.length) {
                turnTo(id);
            }
            packed[length++] = atNanos;
            packed[length++] = pair(caller, callee);
            packed[length++] = pair(offset, verdict);
        }

        private void turnTo(int id) {
            if (id == compileId) {
                packed = Arrays.copyOf(packed, 2 * length);
            } else {
                end();
                compileId = id;
            }
        }

        void end() {
            if (length > 0) {
                recording.compile(compileId).append(packed, length, recording);
                length = 0;
            }
        }
    }

    private void append(long[] packed, int length, Recording recording) {
        int from = STRIDE * decisionCount;
        if (from + length > decisions.length) {
            decisions = Arrays.copyOf(decisions, from + Math.max(length, from / 2));
        }
        System.arraycopy(packed, 0, decisions, from, length);
        decisionCount += length / STRIDE;
        for (int at = from; at < from + length; at += STRIDE) {
            sorted &= at == 0 || decisions[at - STRIDE] <= decisions[at];
            recording.firstDecisionNanos = Math.min(recording.firstDecisionNanos, decisions[at]);
            recording.lastDecisionNanos = Math.max(recording.lastDecisionNanos, decisions[at]);
        }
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

    void addFailure(Failure failure) {
        failures = new ArrayList<>(failures);
        failures.add(failure);
        failures.sort(Comparator.comparingLong(Failure::atNanos));
    }

    /** Puts the decisions in the order of time, which for a few compiles is not that of the file. */
    int sortedDecisions() {
        if (!sorted) {
            long[] unsorted = decisions;
            decisions = IntStream.range(0, decisionCount)
                    .boxed()
                    .sorted(Comparator.comparingLong(i -> unsorted[STRIDE * i]))
                    .flatMapToLong(i -> Arrays.stream(unsorted, STRIDE * i, STRIDE * (i + 1)))
                    .toArray();
            sorted = true;
        }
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
        if (sortedDecisions() != tree.sites.size()) {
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
            PhaseRow row = new PhaseRow(compileId, recording.phases.get((int) (phases[i] & (1 << PHASE_BITS) - 1)));
            row.timeNs = phases[i] >>> PHASE_BITS;
            sink.add(row);
        }
    }

    private static long pair(int high, int low) {
        return (long) high << Integer.SIZE | (low & 0xFFFFFFFFL);
    }
}
