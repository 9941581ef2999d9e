package dev.jitlake.ingest.hotspot.log;

import dev.jitlake.ingest.hotspot.log.TaskDictionary.Definition;
import dev.jitlake.ingest.jvm.CallSite;
import dev.jitlake.ingest.jvm.CompileIds;
import dev.jitlake.ingest.jvm.CompileTask;
import dev.jitlake.ingest.jvm.JvmMethod;
import dev.jitlake.ingest.jvm.RunMethods;
import dev.jitlake.schemas.CompileStatus;
import java.util.List;
import java.util.Objects;

/** A task that some thread has read, and that has not yet left a trace in its run. */
record ParsedTask(CompileTask task, JvmMethod root, List<Definition> definitions) {
    boolean isFinished() {
        return task.row.status != CompileStatus.UNFINISHED;
    }

    /** For the run's own thread, in the order of the file. */
    CompileTask enter(RunMethods methods, CompileIds ids) {
        task.row.compileId = ids.assign(task.row.compileId, task.row.isOsr);
        methods.enter(task.method, root);
        task.method.use();
        task.method.sawBytes(Objects.requireNonNullElse(task.row.bytecodeBytes, CallSite.UNKNOWN));
        for (int i = 0; i < definitions.size(); i++) {
            Definition definition = definitions.get(i);
            methods.enter(definition.method(), definition.name());
            definition.method().name = definition.name(); // Here, unlike elsewhere, holder and name come apart.
            definition.method().sawBytes(definition.bytes());
        }
        return task;
    }
}
