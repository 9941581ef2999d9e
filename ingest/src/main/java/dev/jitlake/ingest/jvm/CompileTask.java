package dev.jitlake.ingest.jvm;

import dev.jitlake.schemas.CompilationRow;
import org.jspecify.annotations.Nullable;

/** One of HotSpot's compiles, as a log, a recording or a text tells it. */
public final class CompileTask {
    public final CompilationRow row;
    public final RunMethod method;

    /** The decisions of the last attempt; null if nothing was parsed. */
    public @Nullable InlineTree tree;

    /** C2 planted a trap at a class or call site that was not ready, and compiled nothing behind it. */
    public boolean isCutByUnloaded;

    /** The state of the code cache at the compile's end, which only a log has. */
    public long freeCodeCache = CallSite.UNKNOWN;

    public @Nullable Integer nmethods;

    public CompileTask(CompilationRow row, RunMethod method) {
        this.row = row;
        this.method = method;
    }
}
