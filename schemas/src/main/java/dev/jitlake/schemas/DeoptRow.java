package dev.jitlake.schemas;

import org.jspecify.annotations.Nullable;

/** An uncommon trap that fired. */
public final class DeoptRow implements Row {
    @Meaning("The compilation whose code trapped. It may be older than a recording.")
    public final @Nullable Integer compileId;

    @Meaning("The method that holds the trap: the root or one of its inlinees.")
    public @Nullable Long methodId;

    @Meaning("Bytecode offset of the trap in that method.")
    public @Nullable Integer callOffset;

    @Meaning("The runtime's own text.")
    public @Nullable String reason;

    @Meaning("What the runtime did about it.")
    public @Nullable String action;

    @Meaning("When, since the start of the process.")
    public @Nullable Long atNs;

    public DeoptRow(@Nullable Integer compileId) {
        this.compileId = compileId;
    }
}
