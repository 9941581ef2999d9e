package dev.jitlake.schemas;

import org.jspecify.annotations.Nullable;

/** A profile total for one frame and call site. */
public final class SampleRow implements Row {
    @Meaning(
            "`cpu` (samples of a thread in Java or managed code), `cpu_time` (JDK 25's CPU-time samples), `async_cpu` (async-profiler's CPU samples), `native` (samples of a .NET thread outside managed code, running or waiting) or `alloc` (weights are bytes).")
    public final SampleKind kind;

    @Meaning("The frame's method.")
    public final long methodId;

    @Meaning("Bytecode offset in that method, where known.")
    public @Nullable Integer callOffset;

    @Meaning("The method of the next frame inward. NULL for the innermost frame, and if the next has no name.")
    public @Nullable Long calleeId;

    @Meaning("Weight of the stacks whose innermost frame this is.")
    public long selfWeight;

    @Meaning("Weight of the stacks that hold this frame and callee; a recursive stack counts once in a row.")
    public long totalWeight;

    @Meaning(
            "The part of `total_weight` that belongs under `native`, to be subtracted: above 0 only in rows that an earlier release stored. NULL except for .NET's `cpu` samples.")
    public @Nullable Long nativeWeight;

    @Meaning(
            "Weight of the stacks that hold this method at this offset, with any callee or none. It repeats in each row of the site. NULL on .NET, and for a run of an earlier reader.")
    public @Nullable Long siteWeight;

    public SampleRow(SampleKind kind, long methodId) {
        this.kind = kind;
        this.methodId = methodId;
    }
}
