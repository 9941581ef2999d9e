package dev.jitlake.ingest.hotspot.life;

import com.carrotsearch.hppc.IntHashSet;
import com.carrotsearch.hppc.IntObjectHashMap;
import com.carrotsearch.hppc.LongObjectHashMap;
import dev.jitlake.ingest.jvm.RecorderRegime;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.CompileStatus;
import dev.jitlake.schemas.Fate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Follows a process's code from its installation to its end, from events that come in the order of time. JDK 25 says
 * why it makes code not entrant. For older ones, what came just before has to tell:
 *
 * <pre>
 * thread 7  nmethod 20, HashMap::put     make_not_entrant 12, HashMap::put    replaced
 * thread 1  uncommon_trap in 20          make_not_entrant 20                  trap
 * thread 1  dependency_failed            make_not_entrant 15                  invalidated
 * </pre>
 */
public final class CodeLife {
    /** For traces that do not say which thread acted. */
    private static final long ANY_THREAD = RecorderRegime.ANY_THREAD;

    /** After these the VM always throws the code away. After {@code maybe_recompile} it counts first. */
    private static final Set<String> DISCARDING = Set.of("reinterpret", "make_not_entrant", "make_not_compilable");

    private static final Map<String, Fate> REASONS = Map.of(
            "not used", Fate.REPLACED,
            "OSR invalidation of lower level", Fate.REPLACED,
            "uncommon trap", Fate.TRAP,
            "marked for deoptimization", Fate.INVALIDATED,
            "whitebox deoptimization", Fate.TOOL);

    /** A failed dependency names no code, and up to JDK 11 another thread acts on it, at the next safepoint. */
    private static final long DEPENDENCY_REACH_NS = 100_000_000;

    /** So much code, ending at once with none left, shows that the VM threw all away for a redefined class. */
    private static final int LEAST_FLUSH = 10;

    /** @param dependencies how many had failed by then */
    record Trap(
            long thread,
            boolean discards,
            long dependencies,
            @Nullable Long atNs) {
        boolean explainsEnd(long byThread, long dependenciesNow) {
            return discards || (thread == byThread && dependencies == dependenciesNow);
        }
    }

    private record Place(long end, Code code) {}

    private final RecorderRegime recorder;
    private final IntObjectHashMap<Code> byId = new IntObjectHashMap<>();
    private final Map<Object, List<Code>> byMethod = new HashMap<>();
    private final LongObjectHashMap<Code> latestByThread = new LongObjectHashMap<>();
    private final NavigableMap<Long, Place> byAddress = new TreeMap<>();
    private final IntHashSet forced = new IntHashSet();

    /** The code that has ended unexplained since the latest installation. */
    private final List<Code> batch = new ArrayList<>();

    private int inUse;
    private int latestRequest;
    private long dependencies;

    /** Each failed dependency accounts for the end of one code at most. */
    private int openDependencies;

    private long dependencyNs;

    public CodeLife(RecorderRegime recorder) {
        this.recorder = recorder;
    }

    /** A request for a compile, by the VM or, if forced, by an experiment. */
    public void requested(int compileId, boolean isForced) {
        latestRequest = compileId;
        if (isForced) {
            forced.add(compileId);
        }
    }

    /** Code whose end the trace would show. */
    public void installed(Code code, long thread) {
        code.isWatched = true;
        inUse++;
        batch.clear();
        latestByThread.put(thread, code);
        add(code);
    }

    /** From JDK 20 on the log has no word of code that the collector frees. New code in its place proves that it did. */
    public void placed(Code code, long address, long size) {
        for (var below = byAddress.lowerEntry(address + size);
                below != null && below.getValue().end > address;
                below = byAddress.lowerEntry(address + size)) {
            byAddress.remove(below.getKey());
            unloaded(below.getValue().code.compileId, true, code.installedNs);
        }
        byAddress.put(address, new Place(address + size, code));
    }

    /** Code that was freed by some time, without having been made not entrant. */
    public void unloaded(int compileId, boolean isInferred, @Nullable Long byNs) {
        Code code = byId.get(compileId);
        if (code != null && code.fate == null) {
            code.end(Fate.UNLOADED, null);
            code.isInferred = isInferred;
            code.goneNs = byNs == null ? code.goneNs : byNs;
            inUse--;
        }
    }

    private void add(Code code) {
        byId.put(code.compileId, code);
        byMethod.computeIfAbsent(code.method, unused -> new ArrayList<>(2)).add(code);
    }

    public void trapped(int compileId, @Nullable String action, long thread, @Nullable Long atNs) {
        Code code = byId.get(compileId);
        if (code != null && action != null && !action.equals("none")) {
            code.trap = new Trap(thread, DISCARDING.contains(action), dependencies, atNs);
        }
    }

    public void dependencyFailed(long atNs) {
        dependencies++;
        openDependencies = isDependencyOpen(atNs) ? openDependencies + 1 : 1;
        dependencyNs = atNs;
    }

    private boolean isDependencyOpen(@Nullable Long atNs) {
        return openDependencies > 0 && atNs != null && atNs - dependencyNs <= DEPENDENCY_REACH_NS;
    }

    /** The end of some code, with the VM's reason if it gives one. */
    public void madeNotEntrant(int compileId, @Nullable String reason, long thread, @Nullable Long atNs) {
        Code code = byId.get(compileId);
        if (code == null || code.fate != null) {
            return;
        }
        Code successor = successorOf(code, thread);
        boolean followsDependency = isDependencyOpen(atNs);
        Fate fate;
        if (reason != null) {
            fate = REASONS.getOrDefault(reason, Fate.OTHER);
        } else if (successor != null) {
            fate = Fate.REPLACED;
        } else if (code.trap != null && code.trap.explainsEnd(thread, dependencies)) {
            fate = Fate.TRAP;
        } else {
            fate = followsDependency ? Fate.INVALIDATED : Fate.OTHER;
        }
        openDependencies -= fate == Fate.INVALIDATED && followsDependency ? 1 : 0;
        boolean isByExperiment = successor != null && forced.contains(successor.compileId);
        code.end(isByExperiment ? Fate.TOOL : fate, atNs);
        code.isInferred = reason == null || isByExperiment;
        code.reason = reason;
        code.requestAtEnd = latestRequest;
        code.isUnexplained = fate == Fate.OTHER ? reason == null : fate == Fate.INVALIDATED && !followsDependency;
        inUse--;
        if (code.isUnexplained) {
            batch.add(code);
        }
        if (inUse == 0 && batch.size() >= LEAST_FLUSH) {
            for (Code flushed : batch) {
                flushed.isFlushed = true;
                flushed.fate = Fate.INVALIDATED;
            }
        }
    }

    /** The thread that installs code retires the old. A text shows neither, only that the next compile has begun. */
    private @Nullable Code successorOf(Code code, long thread) {
        if (thread != ANY_THREAD) {
            Code latest = latestByThread.get(thread);
            return latest != null && latest.sharesEntryWith(code) ? latest : null;
        }
        List<Code> all = byMethod.getOrDefault(code.method, List.of());
        for (int i = all.size() - 1; i >= 0 && all.get(i).compileId != code.compileId; i--) {
            if (code.sharesEntryWith(all.get(i)) && code.leadsTo(all.get(i))) {
                return all.get(i);
            }
        }
        return null;
    }

    /** Code that only a recording shows. JFR has no event for an end, but a method's new code proves that of its old. */
    public void recordedInstall(Code code) {
        if (byId.containsKey(code.compileId)) {
            return;
        }
        for (Code old : byMethod.getOrDefault(code.method, List.of())) {
            if (old.fate == null && old.sharesEntryWith(code)) {
                old.goneNs = code.installedNs == null ? old.goneNs : code.installedNs;
                if (forced.contains(code.compileId)) {
                    old.end(Fate.TOOL, null);
                } else if (old.leadsTo(code)) {
                    old.end(Fate.REPLACED, code.installedNs);
                } else if (old.trap != null) {
                    old.end(Fate.TRAP, old.trap.atNs);
                } else {
                    old.end(Fate.OTHER, null);
                }
            }
        }
        add(code);
    }

    /** A trap that only a recording shows. */
    public void recordedTrap(int compileId, @Nullable String action, @Nullable Long atNs) {
        trapped(compileId, action, ANY_THREAD, atNs);
        Code code = byId.get(compileId);
        if (code != null && code.fate == null && code.trap != null && code.trap.discards) {
            code.end(Fate.TRAP, atNs);
        }
    }

    /**
     * The code that a compiled frame of a method most likely ran at some time: of the codes in use the highest tier, and
     * with none in use the latest, in which a frame can linger. Null if the trace shows no code so early.
     */
    public @Nullable Code running(Object method, long atNs) {
        Code inUse = null;
        Code latest = null;
        for (Code code : byMethod.getOrDefault(method, List.of())) {
            if (code.installedNs != null && code.installedNs <= atNs) {
                latest = code;
                inUse = code.goneNs > atNs && (inUse == null || code.tier >= inUse.tier) ? code : inUse;
            }
        }
        return inUse != null ? inUse : latest;
    }

    /** Gives a compilation the life of its code, once all events are in. */
    public void fill(CompilationRow row) {
        Code code = byId.get(row.compileId);
        if (code == null || row.status != CompileStatus.OK) {
            return;
        }
        row.installedNs = code.installedNs;
        row.notEntrantNs = code.notEntrantNs;
        row.notEntrantReason = code.reason;
        if (code.fate == null) {
            row.fate = code.isWatched ? Fate.KEPT : null;
            row.isFateInferred = code.isWatched ? false : null;
        } else {
            row.fate = isByTool(code) ? Fate.TOOL : code.fate;
            row.isFateInferred = code.isInferred || row.fate != code.fate;
        }
    }

    /** JFR's start loads classes and rewrites some, for which a VM up to JDK 21 throws away all the code that it has. */
    private boolean isByTool(Code code) {
        return (code.isUnexplained && !forced.isEmpty())
                || (code.isFlushed && recorder.hasStarted())
                || ((code.isUnexplained || code.fate == Fate.INVALIDATED) && recorder.asked(code.requestAtEnd));
    }
}
