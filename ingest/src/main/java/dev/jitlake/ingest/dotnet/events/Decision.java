package dev.jitlake.ingest.dotnet.events;

import dev.jitlake.ingest.reader.Journal;

/** An inline or tail-call decision. Methods and texts are indexes into the {@link Symbols}. */
public final class Decision {
    public static final int UNKNOWN = -1;

    private static final int INLINE = 1;
    private static final int SUCCEEDED = 2;
    private static final int EXPLICIT = 4;

    public final boolean isInline;
    public final boolean succeeded;

    /** As the event has it, which for an inline is often the root in place of the true caller. */
    public final int caller;

    public final int callee;

    /** The reason for a refusal, or the runtime's number for a kind of tail call. */
    public int detail;

    public boolean isExplicit;

    // From the tree, for a successful inline.
    public int definition = Definition.NONE;
    public int offset = UNKNOWN;

    /** 0 for the root, and k for the compilation's k-th successful inline. */
    public int parentNode = UNKNOWN;

    Decision(boolean isInline, boolean succeeded, int caller, int callee) {
        this.isInline = isInline;
        this.succeeded = succeeded;
        this.caller = caller;
        this.callee = callee;
    }

    boolean isInlined() {
        return isInline && succeeded;
    }

    void write(Journal journal) {
        journal.putInt((isInline ? INLINE : 0) | (succeeded ? SUCCEEDED : 0) | (isExplicit ? EXPLICIT : 0));
        journal.putInt(caller);
        journal.putInt(callee);
        if (isInlined()) {
            journal.putInt(definition);
            journal.putInt(offset);
            journal.putInt(parentNode);
        } else {
            journal.putInt(detail);
        }
    }

    static Decision read(Journal journal) {
        int bits = journal.getInt();
        Decision decision =
                new Decision((bits & INLINE) != 0, (bits & SUCCEEDED) != 0, journal.getInt(), journal.getInt());
        decision.isExplicit = (bits & EXPLICIT) != 0;
        if (decision.isInlined()) {
            decision.definition = journal.getInt();
            decision.offset = journal.getInt();
            decision.parentNode = journal.getInt();
        } else {
            decision.detail = journal.getInt();
        }
        return decision;
    }
}
