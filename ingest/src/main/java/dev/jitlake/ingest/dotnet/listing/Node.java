package dev.jitlake.ingest.dotnet.listing;

import org.jspecify.annotations.Nullable;

/** A decision in a tree. */
public final class Node {
    /** The position in the listing, from 1. */
    public final int ordinal;

    public final @Nullable Node parent;
    public final int depth;
    public final boolean isInlined;
    public final MethodRef callee = new MethodRef();

    /** The JIT's own number for an inline; 0 if it printed none. */
    int printedOrdinal;

    /** How many inlines were done, this one included; 0 for a refusal and in a tree with holes. */
    public int version;

    public @Nullable Integer offset;

    public @Nullable String reason;

    /** Whether the JIT said that the reason lies with the callee, so that it holds for every site. */
    public boolean blamesCallee;

    /** Whether the JIT said that it devirtualized the call behind a test for a type. */
    public boolean isGuarded;

    /** The policy's observations, as they were printed. */
    public @Nullable String data;

    Node(int ordinal, @Nullable Node parent, boolean isInlined) {
        this.ordinal = ordinal;
        this.parent = parent;
        this.depth = parent == null ? 1 : parent.depth + 1;
        this.isInlined = isInlined;
    }
}
