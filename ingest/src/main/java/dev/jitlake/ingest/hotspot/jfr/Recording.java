package dev.jitlake.ingest.hotspot.jfr;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntObjectHashMap;
import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.LongHashSet;
import com.carrotsearch.hppc.LongIntHashMap;
import dev.jitlake.ingest.jvm.JvmMethod;
import dev.jitlake.ingest.jvm.RecorderRegime;
import dev.jitlake.ingest.jvm.Verdict;
import dev.jitlake.ingest.jvm.flags.CommandLine;
import dev.jitlake.ingest.jvm.flags.FlagEvents;
import dev.jitlake.ingest.jvm.flags.VmSettings;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.schemas.RunRow;
import dev.jitlake.schemas.SampleKind;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** What the JFR events of one process say. Times are nanoseconds since the epoch. */
public final class Recording implements Closeable {
    record Span(long fromNanos, long toNanos) {}

    /** A reading of one heap of the code cache. */
    record Heap(String name, long atNanos, long freeBytes, long reservedBytes, int nmethods, boolean isFull) {}

    static final int NO_METHOD = -1;

    private static final String SETTINGS_ADVICE =
            "record with jitlake capture, or with -XX:StartFlightRecording=settings=jit.jfc (in jitlake's datasets folder),"
                    + " which enables jdk.CompilerInlining and sets the threshold of jdk.Compilation to 0 ms";

    final RecordedTraps traps = new RecordedTraps();
    final RecordedLines lines = new RecordedLines();
    final List<Heap> heaps = new ArrayList<>();
    final Profile profile = new Profile();
    final AllocationSamples allocations = new AllocationSamples();
    final RunningFrames runningFrames = new RunningFrames();
    public final FlagEvents flagEvents = new FlagEvents();
    final RecordingExtent extent = new RecordingExtent();

    /** From when and until when a bulk driver asked for a method to be compiled, in pairs, by the method's number. */
    final IntObjectHashMap<LongArrayList> requests = new IntObjectHashMap<>();

    /** The stretches between two chunks in which nothing was recorded. */
    final List<Span> gaps = new ArrayList<>();

    final Numbering<Verdict> verdicts = new Numbering<>();

    /** The names of phases and compilers, and the traps' reasons and actions. */
    final Numbering<String> texts = new Numbering<>();

    final RecordedCompiles compiles = new RecordedCompiles();
    final RecordedCompiles.Loader loader = compiles.loader();
    private final LongIntHashMap methodNumbers = new LongIntHashMap();
    private final List<JvmMethod> methods = new ArrayList<>();
    private final BitSet sampledMethods = new BitSet();
    private final BitSet recordersMethods = new BitSet();

    public @Nullable String version;

    @Nullable
    CommandLine commandLine;

    @Nullable
    Long vmCompileCount;

    /** How often each heap of the code cache had filled. */
    public final Map<String, Long> codeCacheFull = new HashMap<>();

    /** The setting that made the VM leave out shorter compilations. */
    @Nullable
    String compilationThreshold;

    /** The periodic events at a recording's start and end, which the VM writes while all its event types are on. */
    long openedNanos = Long.MAX_VALUE;

    long closingNanos = Long.MAX_VALUE;
    boolean hasSettings;
    boolean inliningEnabled;
    long firstDecisionNanos = Long.MAX_VALUE;
    long lastDecisionNanos = Long.MIN_VALUE;
    long finishedCompiles;
    long lostBytes;
    long unresolved;
    long samplesOfOtherEvents;

    /** The threads that reported a decision. */
    final LongHashSet compilerThreads = new LongHashSet();

    /** The decisions that no row holds, since no file has the end of their compile. */
    private long decisionsLeftOut;

    private long compilesLeftOut;

    /** The method of a compile, if the recording has its end. */
    public @Nullable JvmMethod root(int id) {
        return method(compiles.root(id));
    }

    /** A new copy of the compile with all its events, if the recording has its end. */
    public @Nullable RecordedCompile finished(int id) {
        return compiles.root(id) == NO_METHOD ? null : loader.load(id);
    }

    /** Notes that a compile without an end gave no rows. */
    public void leaveOut(int id) {
        int decisions = loader.load(id).decisionCount();
        decisionsLeftOut += decisions;
        compilesLeftOut += decisions > 0 ? 1 : 0;
    }

    /** What the VM was told, by a log's command line if there is one, as that shows where each property ends. */
    public VmSettings settings(@Nullable CommandLine logged) {
        CommandLine line = logged != null ? logged : commandLine;
        return new VmSettings(line != null ? line : flagEvents.asCommandLine(), flagEvents);
    }

    /** Tells the user, through a file of the recording, what it lacks, and emits the counters that say so. */
    public void report(Trace file, RunRow run, RowSink sink) {
        extent.report(this, run.startedAt, file, sink);
        if (lostBytes > 0) {
            file.partial(
                    "the VM dropped " + lostBytes + " bytes of events; raise memorysize in -XX:FlightRecorderOptions");
        }
        if (isCensored()) {
            run.isCensored = String.valueOf(run.instrumentation).startsWith("jfr");
            file.remark(
                    "keeps only compilations over " + Objects.requireNonNullElse(compilationThreshold, "a threshold")
                            + (hasDecisions() ? "" : " and has no inlining events, as with JFR's stock settings") + "; "
                            + SETTINGS_ADVICE);
            if (decisionsLeftOut > 0) {
                file.remark("left out " + decisionsLeftOut + " inlining events of " + compilesLeftOut
                        + " compilations under the threshold, for which JFR names no method");
            }
        } else if (!hasDecisions() && !inliningEnabled) {
            file.remark("has no inlining events, which JFR's stock settings switch off; " + SETTINGS_ADVICE);
        }
        if (samplesOfOtherEvents > 0) {
            file.remark("left out " + samplesOfOtherEvents + " samples of async-profiler that are not of CPU time");
        }
        sink.count("jfr_decisions_without_compile", decisionsLeftOut > 0, decisionsLeftOut);
        sink.count("jfr_lost_bytes", lostBytes > 0, lostBytes);
        sink.count("vm_compile_count", vmCompileCount != null, Objects.requireNonNullElse(vmCompileCount, 0L));
    }

    boolean startsWithVm() {
        return commandLine != null && commandLine.startsRecording();
    }

    /** Whether a switch is on. */
    public boolean has(String flag) {
        String value = flagEvents.valueOf(flag);
        return "true".equals(value != null ? value : settings(null).flags().get(flag));
    }

    /** In rising order. */
    public int[] compileIds() {
        return compiles.ids();
    }

    /**
     * Returns whether the sample counts for a method of the program's.
     *
     * @param frames method number and offset of each frame, innermost first
     */
    boolean addSample(SampleKind kind, IntArrayList frames, long weight) {
        for (int i = 0; i < frames.size(); i += 2) {
            if (frames.get(i) != NO_METHOD && isRecorders(frames.get(i))) {
                profile.ofRecorder.merge(kind, weight, Long::sum);
                return false;
            }
        }
        profile.add(kind, frames, weight);
        return !frames.isEmpty() && frames.get(0) != NO_METHOD;
    }

    private boolean isRecorders(int number) {
        if (!sampledMethods.get(number)) {
            sampledMethods.set(number);
            recordersMethods.set(
                    number, RecorderRegime.isOwnCode(methods.get(number).type()));
        }
        return recordersMethods.get(number);
    }

    int number(JvmMethod method) {
        int number = methodNumbers.getOrDefault(method.id(), NO_METHOD);
        if (number == NO_METHOD) {
            number = methods.size();
            methodNumbers.put(method.id(), number);
            methods.add(method);
        }
        return number;
    }

    public @Nullable JvmMethod method(int number) {
        return number == NO_METHOD ? null : methods.get(number);
    }

    int methodCount() {
        return methods.size();
    }

    boolean hasDecisions() {
        return firstDecisionNanos != Long.MAX_VALUE;
    }

    /** The VM switches its event types on and off one by one, so a compile at an edge can have only some of its events. */
    boolean mayLackDecisions(RecordedCompile compile) {
        long end = compile.startNanos + compile.durationNanos;
        for (Span gap : gaps) {
            if (compile.startNanos < gap.toNanos && end > gap.fromNanos) {
                return true;
            }
        }
        return lostBytes > 0
                || compile.startNanos < Math.min(openedNanos, firstDecisionNanos)
                || end > Math.max(closingNanos, lastDecisionNanos);
    }

    /** Whether the VM kept only the longer compilations. Without the settings, the missing ones have to tell. */
    public boolean isCensored() {
        if (hasSettings) {
            return compilationThreshold != null;
        } else if (hasDecisions()) {
            // Each thread can be in one compile where a stretch of the recording begins, and in one where it ends.
            long endless = compiles.size() - finishedCompiles - unresolved;
            return lostBytes == 0 && endless > 2L * compilerThreads.size() * (gaps.size() + 1);
        }
        IntSummaryStatistics ids = Arrays.stream(compileIds()).summaryStatistics();
        return ids.getCount() > 1 && ids.getCount() < (ids.getMax() - (long) ids.getMin()) / 2;
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(compiles, traps, runningFrames.times, allocations.samples);
    }
}
