package dev.jitlake.schemas;

/** What became of a call site. */
public enum Outcome {
    INLINED,
    REFUSED,
    INTRINSIC,
    CALLED
}
