package dev.jitlake.ingest.dotnet.text;

import org.jspecify.annotations.Nullable;

/** A decision in a tree. */
final class Node {
    /** The position in the listing, from 1. */
    final int ordinal;

    final @Nullable Node parent;
    final int depth;
    final boolean isInlined;
    final Mention callee = new Mention();

    /** The JIT's own number for an inline; 0 if it printed none. */
    int printedOrdinal;

    /** How many inlines were done, this one included; 0 for a refusal and in a tree with holes. */
    int version;

    @Nullable
    Integer offset;

    @Nullable
    String reason;

    /** Whether the JIT said that the reason lies with the callee, so that it holds for every site. */
    boolean blamesCallee;

    /** The policy's observations, as they were printed. */
    @Nullable
    String data;

    Node(int ordinal, @Nullable Node parent, boolean isInlined) {
        this.ordinal = ordinal;
        this.parent = parent;
        this.depth = parent == null ? 1 : parent.depth + 1;
        this.isInlined = isInlined;
    }
}
