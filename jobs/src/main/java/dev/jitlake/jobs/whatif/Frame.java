package dev.jitlake.jobs.whatif;

import org.jspecify.annotations.Nullable;

/** A method whose body the compiler is parsing: the root, or a callee that it has inlined. */
final class Frame {
    /** For a body that is nowhere recorded. */
    private static final int NODES_PER_BYTE = 3;

    final Method method;
    final Frame root;

    /** 0 for the root. */
    final int level;

    /** The levels above that C2 does not count, for being a method handle's. */
    final int discount;

    /** The method's own bytes and all that is inlined below it so far, with an annotated callee as 1, as HotSpot has it. */
    int countedBytes;

    /** Whether the body's calls were recorded at another place than this. */
    final boolean isBorrowed;

    /** In the root: the nodes that the log counts for the bodies finished so far, and the bytes of those begun. */
    long nodes;

    long treeBytes;

    /** The logs of JDK 11 to 21 do not count nodes. */
    final boolean hasNodes;

    private final int ownBytes;
    private final @Nullable Frame caller;

    Frame(Site root) {
        this.method = root.callee;
        this.root = this;
        this.caller = null;
        level = 0;
        discount = 0;
        ownBytes = root.bytes;
        countedBytes = root.bytes;
        isBorrowed = false;
        hasNodes = root.nodesAfter != Method.UNKNOWN;
        treeBytes = root.bytes;
    }

    /** Inlines the callee of a site in the caller. */
    Frame(Frame caller, Site site) {
        this.method = site.callee;
        this.root = caller.root;
        this.caller = caller;
        level = caller.level + 1;
        isBorrowed = caller.isBorrowed || !site.isInlined();
        discount = caller.discount + (caller.method.isLambdaForm || method.isLambdaForm ? 1 : 0);
        ownBytes = Math.max(site.bytes, 0);
        hasNodes = root.hasNodes;
        root.treeBytes += ownBytes;
        int counted = site.isForcedByAnnotation() ? 1 : ownBytes;
        for (Frame frame = this; frame != null; frame = frame.caller) {
            frame.countedBytes += counted;
        }
    }

    /** @param body where this frame's calls were recorded; null if nowhere */
    void finish(@Nullable Site body) {
        root.nodes += body == null ? (long) NODES_PER_BYTE * ownBytes : body.nodes;
    }

    int countedBytesBelow() {
        return countedBytes - ownBytes;
    }

    /** How often a method is among this frame and its callers. */
    int occurrences(Method callee) {
        int occurrences = 0;
        for (Frame frame = this; frame != null; frame = frame.caller) {
            occurrences += frame.method == callee ? 1 : 0;
        }
        return occurrences;
    }
}
