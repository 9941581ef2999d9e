package dev.jitlake.ingest.hotspot;

import dev.jitlake.schemas.Outcome;
import org.jspecify.annotations.Nullable;

/** A decision in a compile's inline tree, or the tree's root. */
final class Site {
    static final int UNKNOWN = -1;

    /** Null for the root, and where the trace does not show the parent. */
    @Nullable
    Site parent;

    @Nullable
    RunMethod caller;

    @Nullable
    RunMethod callee;

    Verdict verdict;
    int offset = UNKNOWN;
    int bytes = UNKNOWN;
    long callCount = UNKNOWN;
    long callerCount = UNKNOWN;

    /** What C2's log tells of the inputs to its rules. */
    long calleeCount = UNKNOWN;

    int calleeCodeId = UNKNOWN;
    int parseNodes = UNKNOWN;
    double profileFactor = Double.NaN;

    @Nullable
    CountScale callerScale;

    /** False if more than one earlier decision could be the parent. */
    boolean parentCertain = true;

    boolean hasBody;

    /** A later verdict on the same call took this one's place. */
    boolean superseded;

    /** The children, latest first. */
    @Nullable
    Site lastChild;

    @Nullable
    Site previousSibling;

    /** Set when the tree is turned into rows. */
    int ordinal;

    int depth = UNKNOWN;
    long id;
    boolean exact;

    Site(Verdict verdict, @Nullable RunMethod callee) {
        this.verdict = verdict;
        this.callee = callee;
    }

    void attachTo(@Nullable Site newParent) {
        parent = newParent;
        if (newParent != null) {
            previousSibling = newParent.lastChild;
            newParent.lastChild = this;
        }
    }

    boolean isInlined() {
        return verdict.outcome() == Outcome.INLINED && !superseded;
    }
}
