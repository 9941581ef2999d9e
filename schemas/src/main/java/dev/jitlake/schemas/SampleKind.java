package dev.jitlake.schemas;

/** What a profile sample weighs. */
public enum SampleKind {
    CPU,
    ALLOC,

    /** A .NET thread outside managed code. The trace does not say whether it ran or waited. */
    NATIVE,

    /** JDK 25's sampler of CPU time, which also counts a Java thread in native code. */
    CPU_TIME,

    /** The CPU samples of async-profiler, by their Java frames. */
    ASYNC_CPU
}
