package dev.jitlake.ingest.hotspot.jfr;

import com.carrotsearch.hppc.LongArrayList;
import dev.jitlake.ingest.hotspot.life.CacheReadings;
import dev.jitlake.ingest.hotspot.life.Code;
import dev.jitlake.ingest.hotspot.life.CodeLife;
import dev.jitlake.ingest.jvm.CompileTask;
import dev.jitlake.ingest.jvm.Compilers;
import dev.jitlake.ingest.jvm.JvmMethod;
import dev.jitlake.ingest.jvm.RunMethod;
import dev.jitlake.ingest.jvm.RunMethods;
import dev.jitlake.ingest.jvm.classfile.ClassFiles;
import dev.jitlake.ingest.reader.Pieces;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.schemas.CodeCacheRow;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.CompileStatus;
import dev.jitlake.schemas.DeoptRow;
import dev.jitlake.schemas.Regime;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Makes rows of a recording's events: whole tasks for the compiles that no log has, and what the others lack. */
public final class RecordedTasks {
    private static final int EVENTS_IN_A_PIECE = 2048;

    private record Begun(CompileTask task, RecordedCompile compile) {}

    private record Installation(long atNanos, boolean isForced, Code code) {}

    private final Recording recording;
    private final RunMethods methods;
    private final ClassFiles.@Nullable Sizes classFiles;
    private final RecordedTrees trees;
    private final boolean usesJvmci;
    private final long originNanos;

    /** Another bulk driver than ours leaves no marks, so its compiles look like any other. */
    private final boolean mayHaveUnmarkedRequests;

    private final @Nullable RunMethod[] byNumber;

    /**
     * Enters the methods that its rows name in {@code methods}.
     *
     * @param classFiles null if the sizes come from a log
     * @param originNanos the start of the process since the epoch, or 0 if it is unknown
     */
    public RecordedTasks(
            Recording recording, RunMethods methods, ClassFiles.@Nullable Sizes classFiles, long originNanos) {
        this.recording = recording;
        this.methods = methods;
        this.classFiles = classFiles;
        this.byNumber = new RunMethod[recording.methodCount()];
        this.trees = new RecordedTrees(
                recording,
                number -> number == Recording.NO_METHOD ? null : Objects.requireNonNull(byNumber[number]),
                classFiles == null ? "log" : "classpath");
        this.usesJvmci = recording.has("UseJVMCICompiler");
        this.originNanos = originNanos;
        this.mayHaveUnmarkedRequests = recording.requests.isEmpty() && recording.has("WhiteBoxAPI");
    }

    private @Nullable RunMethod method(int number) {
        if (number == Recording.NO_METHOD) {
            return null;
        }
        RunMethod method = byNumber[number];
        if (method == null) {
            JvmMethod name = Objects.requireNonNull(recording.method(number));
            method = methods.ofRecorded(name);
            method.sawBytesInClassFile(classFiles == null ? RunMethod.UNKNOWN : classFiles.bytecodeLength(name));
            byNumber[number] = method;
        }
        return method;
    }

    /** Makes a task of each compile that has an end and is not yet taken, in the order of the ids. Idle threads build the trees. */
    public void forEachTask(IntPredicate isTaken, BiConsumer<CompileTask, RecordedCompile> action) throws IOException {
        try (Pieces<List<Begun>> pieces =
                new Pieces<>(4, some -> some.forEach(one -> action.accept(one.task, one.compile)))) {
            List<Begun> latest = new ArrayList<>();
            int events = 0;
            for (int id : recording.compileIds()) {
                RecordedCompile compile = isTaken.test(id) ? null : recording.finished(id);
                if (compile != null) {
                    latest.add(new Begun(withoutTree(id, compile), compile));
                    events += 1 + compile.decisionCount();
                }
                if (events >= EVENTS_IN_A_PIECE) {
                    pieces.add(addingTrees(latest));
                    latest = new ArrayList<>();
                    events = 0;
                }
            }
            pieces.add(addingTrees(latest));
            pieces.finish();
        }
    }

    private Pieces.Piece<List<Begun>> addingTrees(List<Begun> some) {
        return () -> {
            some.forEach(one -> trees.addTo(one.task, one.compile));
            return some;
        };
    }

    /** Gives a log's task the decisions that only the recording has. */
    public void addJvmciDecisions(CompileTask task, RecordedCompile compile) {
        enterMethods(compile);
        trees.addJvmciDecisions(task, compile);
    }

    private void enterMethods(RecordedCompile compile) {
        for (int i = 0; i < compile.decisionCount(); i++) {
            method(compile.caller(i));
            method(compile.callee(i));
        }
    }

    /** It leaves the compile with the decisions of its last attempt, and enters their methods. */
    private CompileTask withoutTree(int compileId, RecordedCompile compile) {
        RunMethod root = Objects.requireNonNull(method(compile.method));
        CompilationRow row = new CompilationRow(compileId, root.use());
        row.tier = compile.level;
        row.compiler = compilerOf(compile);
        row.regime = regime(compile);
        row.isOsr = compile.isOsr;
        row.bytecodeBytes = root.bytes() == RunMethod.UNKNOWN ? null : root.bytes();
        row.status = compile.succeeded ? CompileStatus.OK : CompileStatus.FAILED;
        row.vmInlinedBytes = compile.succeeded ? compile.inlinedBytes : null;
        List<RecordedCompile.Failure> retries = compile.failures;
        if (!compile.succeeded && !retries.isEmpty()) {
            row.failureReason = retries.get(retries.size() - 1).message();
            retries = retries.subList(0, retries.size() - 1);
        }
        row.attempts = 1 + retries.size();
        if (!retries.isEmpty() && !Compilers.JVMCI.equals(row.compiler)) {
            compile.dropDecisionsUpTo(retries.get(retries.size() - 1).atNanos());
        }
        enterMethods(compile);
        return new CompileTask(row, root);
    }

    private String compilerOf(RecordedCompile compile) {
        return compile.compiler != Numbering.NONE
                ? recording.texts.get(compile.compiler)
                : compile.level < Compilers.TOP_TIER ? Compilers.C1 : usesJvmci ? Compilers.JVMCI : Compilers.C2;
    }

    private @Nullable Regime regime(RecordedCompile compile) {
        LongArrayList requests = compile.isOsr ? null : recording.requests.get(compile.method);
        for (int i = 0; requests != null && i < requests.size(); i += 2) {
            if (compile.startNanos >= requests.get(i) && compile.startNanos <= requests.get(i + 1)) {
                return Regime.FORCED;
            }
        }
        return mayHaveUnmarkedRequests ? null : Regime.NATURAL;
    }

    /** Gives a compile of any source the recording's times and size, and emits its phases. */
    public void measure(CompilationRow row, RecordedCompile compile, RowSink sink) {
        row.startedNs = sinceStart(compile.startNanos);
        row.jitTimeNs = compile.durationNanos;
        row.timeSource = "jfr";
        row.jfrCodeBytes = compile.succeeded ? compile.codeSize : null;
        // It is 0 unless CompileCommand=MemStat has the VM count it.
        row.arenaBytes = compile.arenaBytes > 0 ? compile.arenaBytes : null;
        compile.emitPhases(row.compileId, recording, sink);
    }

    /** Emits the traps that came after a moment since the epoch, and passes them on in turn with the code installed. */
    public void replay(long afterNanos, CodeLife life, RowSink sink) {
        // With some compiles missing, neither the code in use nor its end can be told.
        Queue<Installation> installations = new ArrayDeque<>(
                afterNanos == Long.MAX_VALUE || recording.isCensored() ? List.of() : installations(afterNanos));
        recording.traps.forEach(trap -> {
            if (trap.atNanos() > afterNanos) {
                install(installations, trap.atNanos(), life);
                emit(trap, life, sink);
            }
        });
        install(installations, Long.MAX_VALUE, life);
    }

    /** In the order of time. */
    private List<Installation> installations(long afterNanos) {
        List<Installation> all = new ArrayList<>();
        for (int id : recording.compileIds()) {
            RecordedCompile compile = recording.loader.loadEnd(id);
            long end = compile.startNanos + compile.durationNanos;
            if (compile.method != Recording.NO_METHOD && compile.succeeded && end > afterNanos) {
                // The code runs, and may trap, a little before its compile is over.
                long at = Math.min(end, recording.traps.firstIn(id));
                Code code = new Code(
                        id,
                        Objects.requireNonNull(method(compile.method)),
                        compile.isOsr ? Code.SOME_LOOP : Code.METHOD_START,
                        compilerOf(compile),
                        compile.level,
                        sinceStart(at));
                all.add(new Installation(at, regime(compile) == Regime.FORCED, code));
            }
        }
        all.sort(Comparator.comparingLong(Installation::atNanos));
        return all;
    }

    private static void install(Queue<Installation> waiting, long untilNanos, CodeLife life) {
        while (!waiting.isEmpty() && waiting.element().atNanos <= untilNanos) {
            Installation next = waiting.remove();
            life.requested(next.code.compileId, next.isForced);
            life.recordedInstall(next.code);
        }
    }

    private void emit(RecordedTraps.Trap trap, CodeLife life, RowSink sink) {
        RunMethod method = method(trap.method());
        DeoptRow row = new DeoptRow(trap.compileId());
        row.methodId = method == null ? null : method.use();
        row.callOffset = trap.offset() < 0 ? null : trap.offset();
        row.reason = recording.texts.getOrNull(trap.reason());
        row.action = recording.texts.getOrNull(trap.action());
        row.atNs = sinceStart(trap.atNanos());
        sink.add(row);
        life.recordedTrap(trap.compileId(), row.action, row.atNs);
    }

    public void emitProfile(CodeLife life, RowSink sink) {
        recording.profile.emit(this::sampled, sink);
        RunningFrames.CodeAtTime codes =
                (number, atNanos) -> life.running(Objects.requireNonNull(method(number)), atNanos - originNanos);
        recording.runningFrames.emit(this::sampled, codes, sink);
        recording.allocations.emit(this::sampled, codes, sink);
    }

    public void addCodeCache(CacheReadings readings) {
        for (Recording.Heap heap : originNanos == 0 ? List.<Recording.Heap>of() : recording.heaps) {
            CodeCacheRow row = new CodeCacheRow(heap.name(), heap.atNanos() - originNanos, heap.freeBytes());
            row.reservedBytes = heap.reservedBytes();
            row.nmethods = heap.nmethods();
            row.isFull = heap.isFull();
            readings.add(row);
        }
    }

    /** Tells the methods which of their sites the recording names, and on which lines. */
    public void addLines() {
        recording.lines.giveTo(this::method);
    }

    private long sampled(int number) {
        RunMethod method = Objects.requireNonNull(method(number));
        method.isUsedByProgram = true;
        return method.use();
    }

    private @Nullable Long sinceStart(long epochNanos) {
        return originNanos == 0 ? null : epochNanos - originNanos;
    }
}
