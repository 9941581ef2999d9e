package dev.jitlake.schemas;

/** Why a method was compiled: a bulk driver asked, an experiment asked again in a warmed VM, the runtime chose, or the
 * recording itself caused it. */
public enum Regime {
    FORCED,
    FROZEN,
    NATURAL,
    RECORDER
}
