package dev.jitlake.ingest.hotspot.text;

import dev.jitlake.schemas.Outcome;
import org.jspecify.annotations.Nullable;

/** A verdict on a call, and once its tree is built, its place there. */
public final class Decision {
    public final int offset;
    public final PrintedMethod callee;
    public final Wording wording;

    /** 1 for a call in the root. */
    public final int depth;

    /** Null for a call in the root, and where no earlier decision can be the parent. */
    public @Nullable Decision parent;

    public boolean isParentCertain;

    Decision(int depth, int offset, PrintedMethod callee, Wording wording) {
        this.depth = depth;
        this.offset = offset;
        this.callee = callee;
        this.wording = wording;
    }

    boolean hasBody() {
        return wording.outcome() == Outcome.INLINED;
    }
}
