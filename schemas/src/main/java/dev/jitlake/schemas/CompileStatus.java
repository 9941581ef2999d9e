package dev.jitlake.schemas;

/** How a compile ended. */
public enum CompileStatus {
    OK,
    FAILED,
    STALE,
    UNFINISHED,
    WRAPPER,
    LOADED
}
