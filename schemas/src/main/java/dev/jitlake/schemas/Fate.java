package dev.jitlake.schemas;

/** What became of a compilation's installed code. */
public enum Fate {
    /** The trace shows no end of it. */
    KEPT,

    /** Newer code of the method took its place: the normal end of a lower tier. */
    REPLACED,

    /** An uncommon trap in it threw it away. */
    TRAP,

    /** The VM withdrew it, as when a new class breaks an assumption of the compiler's. */
    INVALIDATED,

    /** The garbage collector freed it while it could still be entered: it was cold, or its class was gone. */
    UNLOADED,

    /** One of jitlake's experiments, or the start of a recording, threw it away. */
    TOOL,

    /** It was made not entrant for another cause or one that the trace does not show. */
    OTHER
}
