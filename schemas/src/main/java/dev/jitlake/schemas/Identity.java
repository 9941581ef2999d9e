package dev.jitlake.schemas;

/** How far a method id can be trusted beyond its run. */
public enum Identity {
    EXACT,
    NAME_ONLY,
    AMBIGUOUS
}
