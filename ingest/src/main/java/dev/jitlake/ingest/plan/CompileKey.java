package dev.jitlake.ingest.plan;

import com.carrotsearch.hppc.IntObjectHashMap;
import com.carrotsearch.hppc.LongArrayList;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The key of a HotSpot file: which method some compile ids stood for, and when. Two processes soon give their ids to
 * different methods. Deterministic repeats do not, but they compile them at different moments.
 */
public final class CompileKey extends MatchKey {
    public static final String LOG = "hotspot-log";
    public static final String THREAD_LOG = "hotspot-thread-log";
    public static final String RECORDING = "jfr";
    public static final String GRAAL_LOG = "graal-log";
    public static final String GRAAL_THREAD_LOG = "graal-thread-log";

    /** How far the starts in two files of one process lie apart, unless the clock was set between them. */
    static final long SAME_START_MS = 2000;

    private static final long serialVersionUID = 1;

    /** Every VM begins with the same few methods. */
    private static final int TELLING_ID = 32;

    private static final int LATE_ID = 512;
    private static final int TELLING_MARKS = 4;
    private static final int FIRST_OF_JVMCI = 256;

    /** Stamps are rounded to milliseconds, and a busy VM is late in writing them. */
    private static final long SAME_MOMENT_MS = 5;

    /** A compile id, a digest of its method's name, and the milliseconds between which it began, or UNKNOWN. */
    public record Mark(int id, int method, long fromMs, long toMs) implements Serializable {}

    /** The marks that two files have of one compile. */
    private record Both(Mark own, Mark other) {
        /** Whether they meet once the other's moments are moved by an offset. */
        boolean meet(long offset, long slack) {
            return own.fromMs <= other.toMs + offset + slack && other.fromMs + offset <= own.toMs + slack;
        }
    }

    final long pid;

    /** Whether the moments are the VM's uptime. If not, they count from {@link #startMs}, or else from the epoch. */
    final boolean isUptime;

    /** The ids of the compiler threads, which a log shares with its threads' files. */
    final List<Long> threads;

    /** Three numbers for each mark, in the order of the ids: a plan holds the keys of 25,000 files or more. */
    private final long[] packed;

    /** @param marks those of the {@link #isSampled sampled} ids */
    public CompileKey(
            String role,
            long pid,
            long startMs,
            boolean isUptime,
            List<Long> threads,
            Collection<Mark> marks,
            Prefixes prefixes) {
        super(role, startMs, prefixes);
        this.pid = pid;
        this.isUptime = isUptime;
        this.threads = threads;
        Map<Integer, Mark> byId = new TreeMap<>();
        marks.forEach(mark -> byId.put(mark.id, mark));
        LongArrayList numbers = new LongArrayList(3 * byId.size());
        for (Mark mark : byId.values()) {
            numbers.add((long) mark.id << Integer.SIZE | Integer.toUnsignedLong(mark.method), mark.fromMs, mark.toMs);
        }
        this.packed = numbers.toArray();
    }

    /** In the order of the ids. */
    List<Mark> marks() {
        List<Mark> marks = new ArrayList<>(packed.length / 3);
        for (int i = 0; i < packed.length; i += 3) {
            marks.add(new Mark((int) (packed[i] >> Integer.SIZE), (int) packed[i], packed[i + 1], packed[i + 2]));
        }
        return marks;
    }

    /** Whether keys keep a compile. A recording begins only after some hundred, and may span few. */
    public static boolean isSampled(int id) {
        return isAmong(id < LATE_ID ? 4 : 16, id);
    }

    /**
     * Whether keys keep a compile of a JVMCI compiler. Graal's files have nothing else to go by, and one thread's may
     * have few.
     *
     * @param earlier how many such compiles the file has before it
     */
    public static boolean isSampledOfJvmci(int id, int earlier) {
        return earlier < FIRST_OF_JVMCI || isAmong(128, id);
    }

    public static boolean isOfGraal(String format) {
        return format.equals(GRAAL_LOG) || format.equals(GRAAL_THREAD_LOG);
    }

    @Override
    String reader() {
        return "hotspot";
    }

    @Override
    List<Posting> postings() {
        List<Posting> postings = new ArrayList<>();
        if (pid != UNKNOWN) {
            postings.add(new Posting(pid, (double) startMs));
            threads.forEach(thread -> postings.add(new Posting(List.of(pid, thread), 0)));
        }
        for (Mark mark : marks()) {
            if (mark.id >= TELLING_ID && (isAmong(mark.id < LATE_ID ? 1 : 4, mark.id) || !isSampled(mark.id))) {
                postings.add(new Posting(List.of(mark.id, mark.method), (double) mark.toMs));
            }
        }
        return postings;
    }

    @Override
    Evidence against(MatchKey key) {
        CompileKey other = (CompileKey) key;
        if ((pid != UNKNOWN && other.pid != UNKNOWN && pid != other.pid)
                || (role.equals(LOG) && other.role.equals(LOG))) {
            return Evidence.AGAINST;
        }
        List<Both> shared = new ArrayList<>();
        int strangers = 0;
        IntObjectHashMap<Mark> ofOther = new IntObjectHashMap<>();
        other.marks().forEach(mark -> ofOther.put(mark.id, mark));
        for (Mark own : marks()) {
            Mark theirs = ofOther.get(own.id);
            if (theirs != null && theirs.method == own.method) {
                shared.add(new Both(own, theirs));
            } else if (theirs != null) {
                strangers++;
            }
        }
        // A torn line gives a wrong name, and JFR garbles some.
        if (strangers > shared.size() / 16) {
            return Evidence.AGAINST;
        } else if (isOfGraal(role) || isOfGraal(other.role)) {
            return withGraal(other, shared.size());
        }
        List<Both> timed = shared.stream()
                .filter(both -> both.own.toMs != UNKNOWN && both.other.toMs != UNKNOWN)
                .toList();
        return role.equals(other.role) ? ofSameRole(other, shared, timed) : ofOtherRole(other, shared, timed);
    }

    /** Graal's log has no clock, and a pid only if a capture added it. */
    private Evidence withGraal(CompileKey other, int shared) {
        if (role.equals(other.role)) {
            // A process has one such log, or one for each thread, and those share no compile.
            return role.equals(GRAAL_LOG) || shared > 0 ? Evidence.AGAINST : new Evidence.For(0, Nearness.FOLDER);
        } else if (shared == 0) {
            return Evidence.NONE;
        }
        int all = Math.min(
                isOfGraal(role) ? marks().size() : TELLING_MARKS,
                isOfGraal(other.role) ? other.marks().size() : TELLING_MARKS);
        return new Evidence.For(0, shared >= Math.min(all, TELLING_MARKS) ? Nearness.NONE : Nearness.FOLDER);
    }

    /** Files in one role are pieces of one output, or overlap exactly. */
    private Evidence ofSameRole(CompileKey other, List<Both> shared, List<Both> timed) {
        boolean hasStarts = startMs != UNKNOWN && other.startMs != UNKNOWN;
        long slack = role.equals(RECORDING) ? 1 : 0;
        if ((hasStarts && Math.abs(startMs - other.startMs) > (role.equals(RECORDING) ? 0 : SAME_MOMENT_MS))
                || !Collections.disjoint(threads, other.threads)) {
            return Evidence.AGAINST;
        } else if (role.equals(RECORDING) && hasStarts) {
            return share(timed, 0, slack) < 0.5 && !timed.isEmpty()
                    ? Evidence.AGAINST
                    : new Evidence.For(1, Nearness.APART);
        } else if (shared.isEmpty()) {
            // The files of two threads, or two parts of a rotated log.
            return role.equals(THREAD_LOG)
                    ? new Evidence.For(0, Nearness.FOLDER)
                    : hasStarts ? new Evidence.For(0, Nearness.NAME) : Evidence.NONE;
        }
        return isLong(timed) && share(timed, 0, slack) == 1 ? new Evidence.For(1, Nearness.APART) : Evidence.AGAINST;
    }

    private Evidence ofOtherRole(CompileKey other, List<Both> shared, List<Both> timed) {
        double agreement = timed.isEmpty() || (isUptime && other.isUptime) ? share(timed, 0, 1) : bestShare(timed);
        boolean hasPids = pid != UNKNOWN && other.pid != UNKNOWN;
        boolean hasStarts = startMs != UNKNOWN && other.startMs != UNKNOWN;
        boolean isSameStart = hasStarts && Math.abs(startMs - other.startMs) <= SAME_START_MS;
        boolean isTimed = timed.size() >= TELLING_MARKS;
        boolean isTelling = shared.size() >= TELLING_MARKS && shared.get(shared.size() - 1).own.id >= TELLING_ID;
        boolean isNamed = hasPids && (isSameStart || !Collections.disjoint(threads, other.threads));
        if (isTimed && agreement < 0.75) {
            return Evidence.AGAINST;
        } else if (isNamed || (isTelling && isTimed && agreement >= 0.9)) {
            boolean isSimultaneous = hasStarts && share(timed, other.startMs - startMs, SAME_MOMENT_MS) >= 0.75;
            return new Evidence.For(
                    agreement, isNamed || isLong(timed) ? Nearness.APART : Nearness.NONE, isSimultaneous, false);
        } else if (hasStarts && !isSameStart) {
            // Too little to tell a step of the clock from the next process in a container.
            return isTimed || !hasPids ? Evidence.AGAINST : new Evidence.For(agreement, Nearness.NAME);
        } else if (!timed.isEmpty()) {
            return agreement >= 0.75 ? new Evidence.For(agreement, Nearness.FOLDER) : Evidence.NONE;
        } else if (isTelling) {
            return new Evidence.For(0, Nearness.NONE);
        }
        return hasPids ? new Evidence.For(0, Nearness.FOLDER) : Evidence.NONE;
    }

    /** Repeats that are over within a second can be equal to the millisecond. */
    private static boolean isLong(List<Both> timed) {
        return timed.size() >= TELLING_MARKS && spanMs(timed) >= 1000;
    }

    private static long spanMs(List<Both> timed) {
        return Math.abs(timed.get(timed.size() - 1).own.toMs - timed.get(0).own.toMs);
    }

    /** Of the compiles that both began at one moment; 0 of none. */
    private static double share(List<Both> timed, long offset, long slack) {
        return (double) timed.stream().filter(both -> both.meet(offset, slack)).count() / Math.max(1, timed.size());
    }

    /** The greatest {@link #share} at any offset, for clocks that have different origins and drift a little. */
    private static double bestShare(List<Both> timed) {
        long slack = 1 + spanMs(timed) / 10_000;
        long[] least = timed.stream()
                .mapToLong(both -> both.own.fromMs - both.other.toMs - slack)
                .sorted()
                .toArray();
        long[] most = timed.stream()
                .mapToLong(both -> both.own.toMs - both.other.fromMs + slack)
                .sorted()
                .toArray();
        int best = 0;
        for (int begun = 1, ended = 0; begun <= least.length; begun++) {
            while (ended < begun && most[ended] < least[begun - 1]) {
                ended++;
            }
            best = Math.max(best, begun - ended);
        }
        return (double) best / timed.size();
    }
}
