package dev.jitlake.ingest.jvm;

import dev.jitlake.schemas.Outcome;
import org.jspecify.annotations.Nullable;

/** A decision in a compile's inline tree, or the tree's root. */
public final class CallSite {
    public static final int UNKNOWN = -1;

    /** Null for the root, and where the trace does not show the parent. */
    public @Nullable CallSite parent;

    public @Nullable RunMethod caller;

    public @Nullable RunMethod callee;

    public Verdict verdict;
    public int offset = UNKNOWN;
    public int bytes = UNKNOWN;

    /** Where the size is from, if not from where the tree's others are. */
    public @Nullable String sizeSource;

    public @Nullable String reasonDetail;

    /** The whole site's, also in an arm. */
    public long callCount = UNKNOWN;

    public long callerCount = UNKNOWN;

    /** What C2's log tells of the inputs to its rules. */
    public long calleeCount = UNKNOWN;

    public int calleeCodeId = UNKNOWN;
    public int parseNodes = UNKNOWN;
    public double profileFactor = Double.NaN;

    public @Nullable CountScale callerScale;

    /** The call that this decision is at, if its receiver is not known beforehand. */
    public @Nullable VirtualCall virtualCall;

    /** Which of that call's targets this is, from 0, or a constant of {@link VirtualCall}. */
    public int arm = VirtualCall.NO_ARM;

    /** False if more than one earlier decision could be the parent. */
    public boolean parentCertain = true;

    /** False if the trace does not list it in the order of the decisions, so that the tree's size at it is unknown. */
    public boolean isInOrder = true;

    public boolean hasBody;

    /** A later verdict on the same call took this one's place. */
    public boolean superseded;

    /** The children, latest first. */
    public @Nullable CallSite lastChild;

    public @Nullable CallSite previousSibling;

    /** Set when the tree is turned into rows. */
    int ordinal;

    int depth = UNKNOWN;
    long id;
    boolean exact;

    public CallSite(Verdict verdict, @Nullable RunMethod callee) {
        this.verdict = verdict;
        this.callee = callee;
    }

    public void attachTo(@Nullable CallSite newParent) {
        parent = newParent;
        if (newParent != null) {
            previousSibling = newParent.lastChild;
            newParent.lastChild = this;
        }
    }

    public boolean isInlined() {
        return verdict.outcome() == Outcome.INLINED && !superseded;
    }
}
