package dev.jitlake.schemas;

/** How a sampled frame was executing. */
public enum FrameType {
    INTERPRETED,
    COMPILED,
    INLINED,
    NATIVE
}
