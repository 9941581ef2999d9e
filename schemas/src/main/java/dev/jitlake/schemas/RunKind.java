package dev.jitlake.schemas;

/** What a run stands for. */
public enum RunKind {
    PROCESS,
    RESULTS,
    DATASET
}
