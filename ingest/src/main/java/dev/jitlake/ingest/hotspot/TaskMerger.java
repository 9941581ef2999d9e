package dev.jitlake.ingest.hotspot;

import dev.jitlake.ingest.jvm.classfile.ClassFiles;
import dev.jitlake.ingest.jvm.RunMethods;
import dev.jitlake.ingest.jvm.RunMethod;
import dev.jitlake.ingest.jvm.RecorderRegime;
import dev.jitlake.ingest.jvm.JvmMethod;
import dev.jitlake.ingest.jvm.JdkVersions;
import dev.jitlake.ingest.jvm.Compilers;
import dev.jitlake.ingest.jvm.CompileTask;
import dev.jitlake.ingest.jvm.CallSite;
import dev.jitlake.ingest.hotspot.log.TtyReader;
import dev.jitlake.ingest.hotspot.log.Element;
import dev.jitlake.ingest.hotspot.jfr.Recording;
import dev.jitlake.ingest.hotspot.jfr.RecordedTasks;
import dev.jitlake.ingest.hotspot.jfr.RecordedCompile;
import java.util.Arrays;
import dev.jitlake.schemas.CounterRow;
import com.carrotsearch.hppc.IntHashSet;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.CompileStatus;
import dev.jitlake.schemas.DeoptRow;
import dev.jitlake.schemas.Regime;
import dev.jitlake.schemas.RunRow;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Merges what the files of one process say about each compile, and emits the rows. */
final class TaskMerger {
    final RunMethods methods = new RunMethods();
    private final RecorderRegime recorder = new RecorderRegime();
    final TtyReader tty = new TtyReader(recorder);

    private final RowSink sink;
    private final Recording recording;
    private final RecordedTasks recorded;
    private final C1Callees c1Callees;
    private final Map<String, String> flags;
    private final long originNanos;
    private final boolean hasMainLog;
    private final IntHashSet emitted = new IntHashSet(1024);
    private final Map<Integer, CompileTask> unfinished = new TreeMap<>();
    private boolean hasForcedC2;
    private long cutByUnloaded;
    private long failedForCodeCache;

    /** @param originNanos the start of the process since the epoch, or 0 if it is unknown */
    TaskMerger(
            RunRow run,
            long originNanos,
            boolean hasMainLog,
            Recording recording,
            ClassFiles.@Nullable Sizes classFiles,
            RowSink sink) {
        this.sink = sink;
        this.recording = recording;
        this.recorded = new RecordedTasks(recording, methods, classFiles);
        this.c1Callees = new C1Callees(run.flags, JdkVersions.feature(run.runtimeVersion));
        this.flags = run.flags;
        this.originNanos = originNanos;
        this.hasMainLog = hasMainLog;
        if (!hasMainLog) {
            for (int id : Arrays.stream(recording.compileIds()).sorted().toArray()) {
                RecordedCompile compile = recording.finished(id);
                if (compile != null) {
                    JvmMethod root = Objects.requireNonNull(recording.method(compile.method));
                    recorder.request(id, RecorderRegime.ANY_THREAD, root.type());
                }
            }
        }
    }

    /** Takes a task of a log or of a thread's file. */
    void logged(CompileTask task) {
        int id = task.row.compileId;
        if (task.row.status == CompileStatus.UNFINISHED) {
            unfinished.put(id, task);
        } else if (!emitted.contains(id)) {
            if (task.tree != null && Compilers.C1.equals(task.row.compiler)) {
                c1Callees.correct(task.tree, recording.finished(id), recording, methods);
            }
            emit(task);
            if (task.row.regime == Regime.FORCED
                    && task.row.status == CompileStatus.OK
                    && Compilers.C2.equals(task.row.compiler)) {
                hasForcedC2 = true;
                cutByUnloaded += task.isCutByUnloaded ? 1 : 0;
            }
        }
    }

    /**
     * Emits what had no finished task in a log, and all that is not about one compile.
     *
     * @param logIsWhole if so, installed code without a task never had one
     */
    void finish(boolean logIsWhole, Function<RunMethod, @Nullable Integer> stackSlots) {
        long inFlight = 0;
        for (int id : recording.compileIds()) {
            RecordedCompile compile = recording.finished(id);
            if (!emitted.contains(id) && compile != null) {
                emit(recorded.task(id, compile));
            }
            inFlight += emitted.contains(id) || unfinished.containsKey(id) ? 0 : 1;
        }
        for (CompileTask task : unfinished.values()) {
            if (!emitted.contains(task.row.compileId)) {
                emit(task);
            }
        }
        long neverStarted = 0;
        for (int id : tty.compileIds()) {
            TtyReader.Entry entry = Objects.requireNonNull(tty.get(id));
            if (!emitted.contains(id) && entry.installed != null) {
                emit(installed(id, entry, entry.installed, logIsWhole));
            }
            neverStarted += emitted.contains(id) ? 0 : 1;
        }
        emitRecordedDeopts();
        recording.profile.emit(this::sampled, sink);
        recorder.emitHeld(sink);
        methods.emit(sink, stackSlots);
        sink.count("tasks_only_queued", hasMainLog, neverStarted);
        sink.count("compilations_cut_by_unloaded", hasForcedC2, cutByUnloaded);
        sink.count("made_not_entrant", hasMainLog, tty.madeNotEntrant);
        long recordedFull = recording.codeCacheFull.values().stream()
                .mapToLong(Long::longValue)
                .sum();
        long full = Math.max(Math.max(tty.codeCacheFull, recordedFull), failedForCodeCache);
        sink.count(CounterRow.CODE_CACHE_FULL, full > 0, full);
        sink.count("jfr_compiles_without_end", inFlight > 0, inFlight);
        sink.count("jfr_lost_bytes", recording.lostBytes > 0, recording.lostBytes);
        sink.count(
                "vm_compile_count",
                recording.vmCompileCount != null,
                Objects.requireNonNullElse(recording.vmCompileCount, 0L));
    }

    private long sampled(int number) {
        RunMethod method = Objects.requireNonNull(recorded.method(number));
        method.isUsedByProgram = true;
        return method.use();
    }

    private static CompileTask installed(int id, TtyReader.Entry entry, RunMethod method, boolean logIsWhole) {
        CompilationRow row = new CompilationRow(id, method.use());
        row.status = entry.isWrapper ? CompileStatus.WRAPPER : logIsWhole ? CompileStatus.OK : CompileStatus.UNFINISHED;
        row.isOsr = entry.isOsr;
        row.bytecodeBytes = entry.bytes == CallSite.UNKNOWN ? null : entry.bytes;
        return new CompileTask(row, method);
    }

    private void emit(CompileTask task) {
        CompilationRow row = task.row;
        emitted.add(row.compileId);
        failedForCodeCache += Compilers.failedForCodeCache(row) ? 1 : 0;
        addFromTty(row, tty.get(row.compileId));
        RecordedCompile compile = recording.finished(row.compileId);
        if (compile != null) {
            row.startedNs = originNanos == 0 ? null : compile.startNanos - originNanos;
            row.jitTimeNs = compile.durationNanos;
            row.timeSource = "jfr";
            row.jfrCodeBytes = compile.succeeded ? compile.codeSize : null;
            compile.emitPhases(row.compileId, recording, sink);
        }
        if (task.tree != null) {
            task.tree.emit(row, sink);
        }
        recorder.emit(task, sink);
    }

    private void addFromTty(CompilationRow row, TtyReader.@Nullable Entry entry) {
        if (entry != null) {
            row.regime = entry.forced ? Regime.FORCED : Regime.NATURAL;
            if (entry.queuedNs != Element.ABSENT && row.startedNs != null) {
                row.queueNs = Math.max(0, row.startedNs - entry.queuedNs);
            }
            row.compiler = row.compiler == null ? entry.compiler : row.compiler;
            if (row.tier == null && entry.level != CallSite.UNKNOWN) {
                row.tier = entry.level;
            }
        } else if (row.regime == null && hasMainLog && !"true".equals(flags.get("WhiteBoxAPI"))) {
            // The threads' files of a killed VM run ahead of its main log.
            row.regime = Regime.NATURAL;
        }
        if (row.tier == null && row.compiler != null) {
            // The log leaves out the run's highest tier.
            row.tier = !row.compiler.equals(Compilers.C1)
                    ? Integer.valueOf(Compilers.TOP_TIER)
                    : hasMainLog ? Integer.valueOf(JitFlags.integer(flags, "TieredStopAtLevel", 1)) : null;
        }
    }

    /** The log has all of them, unless it stops before the recording does. */
    private void emitRecordedDeopts() {
        // The two clocks agree within a millisecond, and the log rounds to one.
        long loggedUntil =
                !hasMainLog ? Long.MIN_VALUE : tty.whole ? Long.MAX_VALUE : originNanos + tty.lastStampNs + 2_000_000;
        recording.deopts.sort(Comparator.comparingLong(Recording.Deopt::atNanos));
        for (Recording.Deopt deopt : recording.deopts) {
            if (deopt.atNanos() > loggedUntil) {
                RunMethod method = recorded.method(deopt.method());
                DeoptRow row = new DeoptRow(deopt.compileId());
                row.methodId = method == null ? null : method.use();
                row.callOffset = deopt.offset() < 0 ? null : deopt.offset();
                row.reason = deopt.reason();
                row.action = deopt.action();
                row.atNs = originNanos == 0 ? null : deopt.atNanos() - originNanos;
                sink.add(row);
            }
        }
    }
}
