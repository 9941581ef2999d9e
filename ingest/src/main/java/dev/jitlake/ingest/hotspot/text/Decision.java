package dev.jitlake.ingest.hotspot.text;

import dev.jitlake.schemas.Outcome;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A verdict on a call, and once its tree is built, its place there. */
final class Decision {
    final int offset;
    final PrintedMethod callee;
    final Wording wording;

    /** 1 for a call in the root. */
    final int depth;

    /** Null for a call in the root, and where no earlier decision can be the parent. */
    @Nullable
    Decision parent;

    boolean isParentCertain;

    /** Set if the line says that the body of a boxing method was parsed. */
    boolean isParsedBox;

    /** The receivers that were printed after it, the first arm's first. */
    List<TypeProfiles.Printed> profile = List.of();

    Decision(int depth, int offset, PrintedMethod callee, Wording wording) {
        this.depth = depth;
        this.offset = offset;
        this.callee = callee;
        this.wording = wording;
    }

    boolean hasBody() {
        return wording.verdict().outcome() == Outcome.INLINED;
    }
}
