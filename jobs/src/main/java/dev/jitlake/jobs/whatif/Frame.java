package dev.jitlake.jobs.whatif;

import org.jspecify.annotations.Nullable;

/** A method whose body the compiler is parsing: the root, or a callee that it has inlined. */
final class Frame {
    final Method method;
    final Frame root;

    /** 0 for the root. */
    final int level;

    /** The levels above that C2 does not count, for being a method handle's. */
    final int discount;

    /** The method's own bytes and all that is inlined below it so far, with a forced callee as 1, as HotSpot has it. */
    int countedBytes;

    /** The same with every callee at its size. */
    int treeBytes;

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
        treeBytes = root.bytes;
    }

    /** Inlines the callee of a site in the caller. */
    Frame(Frame caller, Site site) {
        this.method = site.callee;
        this.root = caller.root;
        this.caller = caller;
        level = caller.level + 1;
        discount = caller.discount + (caller.method.isLambdaForm || method.isLambdaForm ? 1 : 0);
        ownBytes = Math.max(site.bytes, 0);
        int counted = site.isForced() ? 1 : ownBytes;
        for (Frame frame = this; frame != null; frame = frame.caller) {
            frame.countedBytes += counted;
            frame.treeBytes += ownBytes;
        }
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
