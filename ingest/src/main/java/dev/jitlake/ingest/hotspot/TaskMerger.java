package dev.jitlake.ingest.hotspot;

import com.carrotsearch.hppc.IntHashSet;
import dev.jitlake.ingest.graal.GraalTasks;
import dev.jitlake.ingest.hotspot.jfr.RecordedCompile;
import dev.jitlake.ingest.hotspot.jfr.RecordedTasks;
import dev.jitlake.ingest.hotspot.jfr.Recording;
import dev.jitlake.ingest.hotspot.life.CacheReadings;
import dev.jitlake.ingest.hotspot.log.LogScanner;
import dev.jitlake.ingest.hotspot.log.TaskReader;
import dev.jitlake.ingest.hotspot.log.TtyReader;
import dev.jitlake.ingest.jvm.CallSite;
import dev.jitlake.ingest.jvm.CompileTask;
import dev.jitlake.ingest.jvm.Compilers;
import dev.jitlake.ingest.jvm.JdkVersions;
import dev.jitlake.ingest.jvm.JvmMethod;
import dev.jitlake.ingest.jvm.RecorderRegime;
import dev.jitlake.ingest.jvm.RunMethod;
import dev.jitlake.ingest.jvm.RunMethods;
import dev.jitlake.ingest.jvm.classfile.ClassFiles;
import dev.jitlake.ingest.jvm.classfile.SourceLines;
import dev.jitlake.ingest.jvm.flags.VmSettings;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.schemas.CodeCacheRow;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.CompileStatus;
import dev.jitlake.schemas.CounterRow;
import dev.jitlake.schemas.Regime;
import dev.jitlake.schemas.RunRow;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Merges what the files of one process say about each compile, and emits the rows. A log's task gives the tree, sizes
 * and counts, and the recording adds times and C1's real callees. A compile without a task is taken from the recording,
 * or else from the code that the log shows as installed. Graal's trees are in its own log.
 */
final class TaskMerger {
    final RunMethods methods = new RunMethods();
    private final RecorderRegime recorder = new RecorderRegime();
    final TtyReader tty = new TtyReader(recorder);

    private final RowSink sink;
    private final Recording recording;
    private final RecordedTasks recorded;
    private final C1Callees c1Callees;
    private final @Nullable GraalTasks graal;
    private final Map<String, String> flags;
    private final long originNanos;
    private final boolean hasMainLog;
    private final IntHashSet emitted = new IntHashSet(256);
    private final Map<Integer, CompileTask> unfinished = new TreeMap<>();
    private boolean hasForcedC2;
    private long cutByUnloaded;
    private long failedForCodeCache;

    TaskMerger(
            RunRow run,
            boolean hasMainLog,
            Recording recording,
            ClassFiles.@Nullable Sizes classFiles,
            @Nullable GraalTasks graal,
            RowSink sink) {
        this.graal = graal;
        this.originNanos = run.startedAt == null ? 0 : run.startedAt.toEpochMilli() * 1_000_000;
        this.sink = sink;
        this.recording = recording;
        this.recorded = new RecordedTasks(recording, methods, classFiles, originNanos);
        this.c1Callees = new C1Callees(run.flags, JdkVersions.feature(run.runtimeVersion));
        this.flags = run.flags;
        this.hasMainLog = hasMainLog;
        if (!hasMainLog) {
            for (int id : recording.compileIds()) {
                JvmMethod root = recording.root(id);
                if (root != null) {
                    recorder.request(id, RecorderRegime.ANY_THREAD, root.type());
                }
            }
        }
    }

    /** A reader for the tasks of a log or of a thread's file, which gives them to this. */
    TaskReader readerOf(LogScanner scanner) {
        return new TaskReader(scanner, methods, tty.ids, this::logged);
    }

    /** Takes the recording's events from where the log's live part, if any, has ended. It comes before any task. */
    void continueFromRecording() {
        // The two clocks agree within 1 ms, and the log rounds to that.
        long loggedUntil = tty.whole ? Long.MAX_VALUE : originNanos + tty.lastStampNs + 2_000_000;
        recorded.replay(hasMainLog ? loggedUntil : Long.MIN_VALUE, tty.life, sink);
    }

    private void logged(CompileTask task) {
        int id = task.row.compileId;
        if (task.row.status == CompileStatus.UNFINISHED) {
            unfinished.put(id, task);
        } else if (!emitted.contains(id)) {
            RecordedCompile compile = recording.finished(id);
            if (task.tree != null && Compilers.C1.equals(task.row.compiler)) {
                c1Callees.correct(task.tree, compile, recording, methods);
            } else if (compile != null && Compilers.JVMCI.equals(task.row.compiler)) {
                recorded.addJvmciDecisions(task, compile);
            }
            emit(task, compile);
            if (task.row.regime == Regime.FORCED
                    && task.row.status == CompileStatus.OK
                    && Compilers.C2.equals(task.row.compiler)) {
                hasForcedC2 = true;
                cutByUnloaded += task.isCutByUnloaded ? 1 : 0;
            }
        }
    }

    /** Emits what had no finished task in a log, and all that is not about one compile. */
    void finish(SourceLines lines) throws IOException {
        recorded.forEachTask(emitted::contains, this::emit);
        long inFlight = 0;
        for (int id : recording.compileIds()) {
            if (!emitted.contains(id) && !unfinished.containsKey(id)) {
                inFlight++;
                recording.leaveOut(id);
            }
        }
        for (CompileTask task : unfinished.values()) {
            if (!emitted.contains(task.row.compileId)) {
                TtyReader.Entry entry = tty.entries.get(task.row.compileId);
                // The VM installs the code before it writes the task's end.
                task.row.status = entry != null && entry.installed != null ? CompileStatus.OK : task.row.status;
                emit(task, null);
            }
        }
        long neverStarted = 0;
        for (var queued : tty.entries.entrySet()) {
            int id = queued.getKey();
            TtyReader.Entry entry = queued.getValue();
            if (!emitted.contains(id) && entry.installed != null) {
                emit(installed(id, entry, entry.installed), null);
            }
            neverStarted += emitted.contains(id) ? 0 : 1;
        }
        if (graal != null) {
            graal.finish(methods, emitted::contains, this::write);
        }
        recorded.emitProfile(tty.life, sink);
        recorded.addCodeCache(tty.codeCache);
        tty.codeCache.emit(flags, sink);
        recorder.emitHeld(sink);
        recorded.addLines();
        lines.emitWith(methods, sink);
        sink.count("tasks_only_queued", hasMainLog, neverStarted);
        sink.count("compilations_cut_by_unloaded", hasForcedC2, cutByUnloaded);
        sink.count("made_not_entrant", hasMainLog, tty.madeNotEntrant);
        long recordedFull = recording.codeCacheFull.values().stream()
                .mapToLong(Long::longValue)
                .sum();
        long full = Math.max(Math.max(tty.codeCacheFull, recordedFull), failedForCodeCache);
        sink.count(CounterRow.CODE_CACHE_FULL, full > 0, full);
        sink.count("jfr_compiles_without_end", inFlight > 0, inFlight);
    }

    private static CompileTask installed(int id, TtyReader.Entry entry, RunMethod method) {
        CompilationRow row = new CompilationRow(id, method.use());
        row.status = entry.isWrapper ? CompileStatus.WRAPPER : CompileStatus.OK;
        row.isOsr = entry.isOsr;
        row.osrOffset = entry.osrOffset == CallSite.UNKNOWN ? null : entry.osrOffset;
        row.bytecodeBytes = entry.bytes == CallSite.UNKNOWN ? null : entry.bytes;
        return new CompileTask(row, method);
    }

    private void emit(CompileTask task, @Nullable RecordedCompile compile) {
        CompilationRow row = task.row;
        emitted.add(row.compileId);
        failedForCodeCache += Compilers.failedForCodeCache(row) ? 1 : 0;
        addFromTty(row, tty.entries.get(row.compileId));
        if (compile != null) {
            recorded.measure(row, compile, sink);
        }
        tty.life.fill(row);
        // The log of a pass installs nothing: what its tasks say of the cache is the experiment's doing.
        if (task.freeCodeCache != CallSite.UNKNOWN && row.installedNs != null) {
            CodeCacheRow reading = new CodeCacheRow(CacheReadings.ALL, row.installedNs, task.freeCodeCache);
            reading.nmethods = task.nmethods;
            tty.codeCache.add(reading);
        }
        if (graal == null || !graal.holds(task)) {
            write(task);
        }
    }

    private void write(CompileTask task) {
        emitted.add(task.row.compileId);
        if (task.tree != null) {
            task.tree.emit(task.row, sink);
        }
        recorder.emit(task, sink);
    }

    private void addFromTty(CompilationRow row, TtyReader.@Nullable Entry entry) {
        if (entry != null) {
            row.regime = entry.regime;
            row.instructionBytes = entry.instructionBytes;
            if (entry.cpuNs != null) {
                row.jitTimeNs = entry.cpuNs;
                row.timeSource = "cpu";
            }
            if (entry.queuedNs != null && row.startedNs != null) {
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
                    : hasMainLog ? Integer.valueOf(VmSettings.integer(flags, "TieredStopAtLevel", 1)) : null;
        }
    }
}
