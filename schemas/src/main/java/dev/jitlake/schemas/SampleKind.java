package dev.jitlake.schemas;

/** What a profile sample weighs. */
public enum SampleKind {
    CPU,
    ALLOC
}
