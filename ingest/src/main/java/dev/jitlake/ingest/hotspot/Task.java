package dev.jitlake.ingest.hotspot;

import dev.jitlake.schemas.CompilationRow;
import org.jspecify.annotations.Nullable;

/** What a log says about one compile, from its {@code <task>} to its {@code <task_done>}. */
final class Task {
    final CompilationRow row;
    final RunMethod method;

    /** The decisions of the last attempt; null if nothing was parsed. */
    @Nullable
    InlineTree tree;

    /** C2 planted a trap at a class or call site that was not ready, and compiled nothing behind it. */
    boolean isCutByUnloaded;

    Task(CompilationRow row, RunMethod method) {
        this.row = row;
        this.method = method;
    }
}
