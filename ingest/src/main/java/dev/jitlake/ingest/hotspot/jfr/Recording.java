package dev.jitlake.ingest.hotspot.jfr;

import dev.jitlake.ingest.jvm.Verdict;
import dev.jitlake.ingest.jvm.RecorderRegime;
import dev.jitlake.ingest.jvm.JvmMethod;
import dev.jitlake.schemas.SampleKind;
import java.util.BitSet;
import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntObjectHashMap;
import com.carrotsearch.hppc.LongIntHashMap;
import dev.jitlake.ingest.jvm.flags.CommandLine;
import dev.jitlake.ingest.jvm.flags.FlagEvents;
import dev.jitlake.ingest.jvm.flags.VmSettings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the JFR events of one process say. Times are nanoseconds since the epoch. */
public final class Recording {
    /** The span in which a bulk driver asked for a method to be compiled. */
    record Request(long startNanos, long endNanos, @Nullable Request earlier) {}

    public record Deopt(
            int compileId,
            int method,
            int offset,
            @Nullable String reason,
            @Nullable String action,
            long atNanos) {}

    static final int NO_METHOD = -1;

    public final List<Deopt> deopts = new ArrayList<>();
    public final Profile profile = new Profile();
    public final FlagEvents flagEvents = new FlagEvents();
    public final RecordingExtent extent = new RecordingExtent();

    /** By the number of the method. */
    final IntObjectHashMap<@Nullable Request> requests = new IntObjectHashMap<>();

    /** Start and end of each stretch between two chunks in which nothing was recorded. */
    final List<long[]> gaps = new ArrayList<>();

    final Numbering<Verdict> verdicts = new Numbering<>();
    final Numbering<String> phases = new Numbering<>();
    private final IntObjectHashMap<RecordedCompile> compiles = new IntObjectHashMap<>();
    private final IntArrayList compileIds = new IntArrayList();
    private final LongIntHashMap methodNumbers = new LongIntHashMap();
    private final List<JvmMethod> methods = new ArrayList<>();
    private final BitSet recordersMethods = new BitSet();

    public @Nullable
    String version;

    @Nullable
    CommandLine commandLine;

    public @Nullable
    Long vmCompileCount;

    /** How often each heap of the code cache had filled. */
    public final Map<String, Long> codeCacheFull = new HashMap<>();

    /** The setting that made the VM leave out shorter compilations. */
    public @Nullable
    String compilationThreshold;

    /** The periodic events at a recording's start and end, which the VM writes while all its event types are on. */
    long openedNanos = Long.MAX_VALUE;

    long closingNanos = Long.MAX_VALUE;
    boolean hasSettings;
    public boolean inliningEnabled;
    long firstDecisionNanos = Long.MAX_VALUE;
    long lastDecisionNanos = Long.MIN_VALUE;
    long finishedCompiles;
    public long lostBytes;
    long unresolved;

    /** Gives each distinct value a small number, so that events can be kept in primitive arrays. */
    static final class Numbering<T> {
        private final Map<T, Integer> numbers = new HashMap<>();
        private final List<T> values = new ArrayList<>();

        int of(T value) {
            Integer known = numbers.putIfAbsent(value, values.size());
            if (known == null) {
                values.add(value);
            }
            return known == null ? values.size() - 1 : known;
        }

        T get(int number) {
            return values.get(number);
        }
    }

    RecordedCompile compile(int id) {
        RecordedCompile compile = compiles.get(id);
        if (compile == null) {
            compile = new RecordedCompile();
            compiles.put(id, compile);
            compileIds.add(id);
        }
        return compile;
    }

    /** The compile, if the recording has its end. */
    public @Nullable
    RecordedCompile finished(int id) {
        RecordedCompile compile = compiles.get(id);
        return compile != null && compile.method != NO_METHOD ? compile : null;
    }

    /** What the VM was told, by a log's command line if there is one, as that shows where each property ends. */
    public VmSettings settings(@Nullable CommandLine logged) {
        CommandLine line = logged != null ? logged : commandLine;
        return new VmSettings(line != null ? line : flagEvents.asCommandLine(), flagEvents);
    }

    boolean startsWithVm() {
        return commandLine != null && commandLine.startsRecording();
    }

    /** Whether a switch is on. */
    public boolean has(String flag) {
        return "true"
                .equals(flagEvents
                        .listed(flag::equals)
                        .getOrDefault(flag, settings(null).flags().get(flag)));
    }

    public int[] compileIds() {
        return compileIds.toArray();
    }

    /** @param frames method number and offset of each frame, innermost first */
    void addSample(SampleKind kind, IntArrayList frames, long weight) {
        for (int i = 0; i < frames.size(); i += 2) {
            if (frames.get(i) != NO_METHOD && recordersMethods.get(frames.get(i))) {
                profile.ofRecorder.merge(kind, weight, Long::sum);
                return;
            }
        }
        profile.add(kind, frames, weight);
    }

    int number(JvmMethod method) {
        int number = methodNumbers.getOrDefault(method.id(), NO_METHOD);
        if (number == NO_METHOD) {
            number = methods.size();
            methodNumbers.put(method.id(), number);
            methods.add(method);
            recordersMethods.set(number, RecorderRegime.isOwnCode(method.type()));
        }
        return number;
    }

    public @Nullable
    JvmMethod method(int number) {
        return number == NO_METHOD ? null : methods.get(number);
    }

    int methodCount() {
        return methods.size();
    }

    public boolean hasDecisions() {
        return firstDecisionNanos != Long.MAX_VALUE;
    }

    /** The VM switches its event types on and off one by one, so a compile at an edge can have only some of its events. */
    boolean mayLackDecisions(RecordedCompile compile) {
        long end = compile.startNanos + compile.durationNanos;
        for (long[] gap : gaps) {
            if (compile.startNanos < gap[1] && end > gap[0]) {
                return true;
            }
        }
        return lostBytes > 0
                || compile.startNanos < Math.min(openedNanos, firstDecisionNanos)
                || end > Math.max(closingNanos, lastDecisionNanos);
    }

    /** Whether the VM kept only the longer compilations. Without the settings, gaps in the ids have to tell. */
    public boolean isCensored() {
        if (hasSettings || hasDecisions()) {
            return compilationThreshold != null;
        }
        IntSummaryStatistics ids = Arrays.stream(compileIds()).summaryStatistics();
        return ids.getCount() > 1 && ids.getCount() < (ids.getMax() - (long) ids.getMin()) / 2;
    }
}
