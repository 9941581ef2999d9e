package dev.jitlake.ingest.hotspot.jfr;

import dev.jitlake.ingest.jvm.classfile.ClassFiles;
import dev.jitlake.ingest.jvm.RunMethods;
import dev.jitlake.ingest.jvm.RunMethod;
import dev.jitlake.ingest.jvm.JvmMethod;
import dev.jitlake.ingest.jvm.Compilers;
import dev.jitlake.ingest.jvm.CompileTask;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.CompileStatus;
import dev.jitlake.schemas.InlineCoverage;
import dev.jitlake.schemas.Regime;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes the rows of a compile that only the recording has. */
public final class RecordedTasks {
    private final Recording recording;
    private final RunMethods methods;
    private final ClassFiles.@Nullable Sizes classFiles;
    private final String sizeSource;
    private final boolean usesJvmci;
    private final @Nullable RunMethod[] byNumber;

    /** @param classFiles null if the sizes come from a log */
    public RecordedTasks(Recording recording, RunMethods methods, ClassFiles.@Nullable Sizes classFiles) {
        this.recording = recording;
        this.methods = methods;
        this.classFiles = classFiles;
        this.byNumber = new RunMethod[recording.methodCount()];
        this.sizeSource = classFiles == null ? "log" : "classpath";
        this.usesJvmci = recording.has("UseJVMCICompiler");
    }

    public @Nullable
    RunMethod method(int number) {
        if (number == Recording.NO_METHOD) {
            return null;
        }
        RunMethod method = byNumber[number];
        if (method == null) {
            JvmMethod name = Objects.requireNonNull(recording.method(number));
            method = methods.ofRecorded(name);
            method.sawBytes(classFiles == null ? RunMethod.UNKNOWN : classFiles.bytecodeLength(name));
            byNumber[number] = method;
        }
        return method;
    }

    public CompileTask task(int compileId, RecordedCompile compile) {
        RunMethod root = Objects.requireNonNull(method(compile.method));
        CompilationRow row = new CompilationRow(compileId, root.use());
        row.tier = compile.level;
        row.compiler = compile.compiler != null
                ? compile.compiler
                : compile.level < Compilers.TOP_TIER ? Compilers.C1 : usesJvmci ? Compilers.JVMCI : Compilers.C2;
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
        CompileTask task = new CompileTask(row, root);
        if (recording.hasDecisions() || recording.inliningEnabled) {
            addTree(
                    task,
                    compile,
                    retries.isEmpty()
                            ? Long.MIN_VALUE
                            : retries.get(retries.size() - 1).atNanos());
        }
        return task;
    }

    private void addTree(CompileTask task, RecordedCompile compile, long lastRetryNanos) {
        CompilationRow row = task.row;
        JfrTreeBuilder built = new JfrTreeBuilder(task.method, sizeSource, Compilers.C1.equals(row.compiler));
        int count = compile.sortedDecisions();
        built.tree.sites.ensureCapacity(count);
        for (int i = 0; i < count; i++) {
            if (compile.atNanos(i) > lastRetryNanos) {
                built.add(
                        method(compile.caller(i)),
                        compile.offset(i),
                        method(compile.callee(i)),
                        recording.verdicts.get(compile.verdict(i)));
            }
        }
        task.tree = built.tree;
        if (Compilers.JVMCI.equals(row.compiler)) {
            row.inlineCoverage = built.tree.sites.isEmpty() ? InlineCoverage.NONE : InlineCoverage.PARTIAL;
        } else {
            row.inlineCoverage = compile.succeeded && built.whole && !recording.mayLackDecisions(compile)
                    ? InlineCoverage.ALL
                    : InlineCoverage.PARTIAL;
        }
    }

    private @Nullable Regime regime(RecordedCompile compile) {
        for (Recording.Request request = recording.requests.get(compile.method);
                request != null;
                request = request.earlier()) {
            if (!compile.isOsr
                    && compile.startNanos >= request.startNanos()
                    && compile.startNanos <= request.endNanos()) {
                return Regime.FORCED;
            }
        }
        // Another bulk driver than ours leaves no marks, so its compiles look like any other.
        return recording.requests.isEmpty() && recording.has("WhiteBoxAPI")
                ? null
                : Regime.NATURAL;
    }
}
