package dev.jitlake.schemas;

/** Why a method was compiled: a bulk driver asked, or the runtime chose. */
public enum Regime {
    FORCED,
    NATURAL
}
