package dev.jitlake.schemas;

/** Why a method was compiled: a bulk driver asked, the runtime chose, or the recording itself caused it. */
public enum Regime {
    FORCED,
    NATURAL,
    RECORDER
}
