package dev.jitlake.lab.replay;

import dev.jitlake.ingest.jvm.JvmMethod;
import dev.jitlake.schemas.Outcome;
import org.jspecify.annotations.Nullable;

/**
 * A decision in a {@link Tree}, with the values that its row of {@code inlines} has.
 *
 * @param id its {@code site_id}, by which it is known in another compile of the root
 * @param parent the inline whose body holds the call; null for a call in the root
 * @param depth 0 if the log does not show the parent
 * @param offset negative if unknown
 * @param isAccepted the inliner said yes. It is then inlined, unless C2 replaced the call, as in a chain of appends.
 */
public record Site(
        int ordinal,
        long id,
        @Nullable Site parent,
        int depth,
        int offset,
        @Nullable JvmMethod caller,
        @Nullable JvmMethod callee,
        Outcome outcome,
        boolean isAccepted,
        @Nullable String reason,
        @Nullable String reasonClass,
        @Nullable Integer calleeBytes,
        @Nullable Integer treeBytesBefore,
        @Nullable Long callCount,
        @Nullable Long callerCount,
        @Nullable Long calleeCount) {
    public boolean isInlined() {
        return outcome == Outcome.INLINED;
    }

    /** Whether the compiled code calls the callee here. */
    public boolean isCall() {
        return outcome == Outcome.REFUSED || outcome == Outcome.CALLED;
    }
}
