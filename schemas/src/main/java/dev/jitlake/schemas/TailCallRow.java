package dev.jitlake.schemas;

import org.jspecify.annotations.Nullable;

/** A tail-call decision. */
public final class TailCallRow implements Row {
    @Meaning("The compilation.")
    public final int compileId;

    @Meaning("Position among the compilation's tail-call decisions, from 1.")
    public final int ordinal;

    @Meaning("Hash of the root, the callee and the occurrence, equal from run to run.")
    public long siteId;

    @Meaning("The method that holds the call. NULL if the runtime does not name it.")
    public @Nullable Long callerId;

    @Meaning("The method called. NULL for an indirect call.")
    public @Nullable Long calleeId;

    @Meaning("True if the call has the `tail.` prefix.")
    public boolean isExplicit;

    @Meaning("Whether the call became a tail call.")
    public final boolean succeeded;

    @Meaning("How it was done. NULL for a refusal.")
    public @Nullable String kind;

    @Meaning("The runtime's own text for a refusal.")
    public @Nullable String reason;

    public TailCallRow(int compileId, int ordinal, boolean succeeded) {
        this.compileId = compileId;
        this.ordinal = ordinal;
        this.succeeded = succeeded;
    }
}
