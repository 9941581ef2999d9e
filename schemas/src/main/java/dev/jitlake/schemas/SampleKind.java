package dev.jitlake.schemas;

/** What a profile sample weighs. */
public enum SampleKind {
    CPU,
    ALLOC,

    /** A .NET thread outside managed code. The trace does not say whether it ran or waited. */
    NATIVE
}
