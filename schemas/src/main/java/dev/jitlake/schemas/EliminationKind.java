package dev.jitlake.schemas;

/** What a compiler removed, and on which grounds. */
public enum EliminationKind {
    ALLOCATION,

    /** A call of a box's {@code valueOf} whose result is not needed. */
    BOXING,

    /** The object does not escape its thread. */
    LOCK,

    /** The thread holds the lock already. */
    NESTED_LOCK,

    /** Merged with the lock before it. */
    COARSENED_LOCK,

    /** Old logs give no grounds. */
    UNEXPLAINED_LOCK
}
