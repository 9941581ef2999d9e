package dev.jitlake.ingest.graal;

import com.carrotsearch.hppc.IntHashSet;
import dev.jitlake.ingest.jvm.CompileTask;
import dev.jitlake.ingest.jvm.Compilers;
import dev.jitlake.ingest.jvm.RunMethod;
import dev.jitlake.ingest.jvm.RunMethods;
import dev.jitlake.ingest.jvm.classfile.ClassFiles;
import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.Regime;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Holds back a process's JVMCI compiles until its other files are read, and then gives them the trees of Graal's. */
public final class GraalTasks {
    private final List<Trace> files;
    private final ClassFiles.Sizes classFiles;
    private final KnownMethods.Calls calls = new KnownMethods.Calls();
    private final Map<Integer, CompileTask> held = new TreeMap<>();

    /** Graal can write each compile to both forms of its log. */
    private final IntHashSet given = new IntHashSet();

    public GraalTasks(List<Trace> files, ClassFiles.Sizes classFiles) {
        this.files = files;
        this.classFiles = classFiles;
    }

    /** Takes note of any compile, and returns whether it is kept for {@link #finish}. */
    public boolean holds(CompileTask task) {
        calls.addAll(task.tree);
        if (Compilers.JVMCI.equals(task.row.compiler)) {
            held.put(task.row.compileId, task);
            return true;
        }
        return false;
    }

    /**
     * Reads Graal's files, and hands on the compiles that were held and those that only they have.
     *
     * @param isTaken tells whether a compile id is in use
     */
    public void finish(RunMethods methods, IntPredicate isTaken, Consumer<CompileTask> consumer) throws IOException {
        KnownMethods known = new KnownMethods(methods, calls, classFiles);
        for (Trace file : files) {
            try (Content content = file.open()) {
                read(new OptimizationLog(content), file, known, isTaken, consumer);
            }
        }
        held.values().forEach(consumer);
    }

    private void read(
            OptimizationLog log, Trace file, KnownMethods known, IntPredicate isTaken, Consumer<CompileTask> consumer)
            throws IOException {
        long kept = 0;
        long damaged = 0;
        long strangers = 0;
        String firstDamage = null;
        while (log.nextLine()) {
            PrintedMethod root = log.root();
            if (root == null || given.contains(log.compileId())) {
                continue;
            }
            OptimizationLog.Call tree = log.tree();
            CompileTask task = tree == null ? null : taskOf(log, root, known, isTaken);
            if (tree == null) {
                firstDamage = damaged++ == 0 ? log.position() : firstDamage;
            } else if (task == null) {
                strangers++;
            } else {
                GraalTreeBuilder.build(task, tree, known, classFiles);
                consumer.accept(task);
                given.add(log.compileId());
                kept++;
            }
        }
        if (log.isCutShort()) {
            file.partial(log.position() + ": the log stops within a line; kept " + Trace.count(kept, "compilation"));
        } else if (damaged > 0) {
            file.partial(firstDamage + ": left out " + Trace.count(damaged, "compilation")
                    + " whose JSON is damaged, or whose tree has over " + OptimizationLog.MAX_DEPTH + " levels");
        }
        if (strangers > 0) {
            file.partial("left out " + Trace.count(strangers, "compilation")
                    + " whose id is another method's in the process's other files");
        }
    }

    private @Nullable CompileTask taskOf(
            OptimizationLog log, PrintedMethod root, KnownMethods known, IntPredicate isTaken) {
        CompileTask task = held.get(log.compileId());
        if (task != null) {
            return root.is(task.method.name) ? held.remove(log.compileId()) : null;
        } else if (isTaken.test(log.compileId())) {
            return null;
        }
        RunMethod method = known.named(root);
        CompilationRow row = new CompilationRow(log.compileId(), method.use());
        row.compiler = Compilers.JVMCI;
        row.tier = Compilers.TOP_TIER;
        row.regime = Regime.NATURAL;
        row.isOsr = log.isOsr();
        return new CompileTask(row, method);
    }
}
