package dev.jitlake.schemas;

/** Which of a compile's decisions its trace holds. */
public enum InlineCoverage {
    ALL,
    SUCCESSES,
    PARTIAL,
    NONE
}
