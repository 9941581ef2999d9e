package dev.jitlake.schemas;

/** What became of an input file. */
public enum FileStatus {
    OK,
    PARTIAL,
    DUPLICATE,
    SKIPPED,
    REJECTED
}
