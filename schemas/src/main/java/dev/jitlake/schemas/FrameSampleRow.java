package dev.jitlake.schemas;

import org.jspecify.annotations.Nullable;

/** The CPU samples of one innermost method in one kind of code. They add up to its {@code self_weight} in {@code samples}. */
public final class FrameSampleRow implements Row {
    @Meaning("As in `samples`: `cpu`, `cpu_time` or `async_cpu`.")
    public final SampleKind kind;

    @Meaning("The method of the innermost Java frame.")
    public final long methodId;

    @Meaning(
            "`interpreted`, `compiled` (in its own code), `inlined` (in the code of `root_id`) or `native` (a native method, or native code below it). NULL for any other type.")
    public @Nullable FrameType frameType;

    @Meaning("The method whose code ran: `method_id`, or the one that inlined it. NULL if the stack does not show it.")
    public @Nullable Long rootId;

    @Meaning(
            "The compiler of that code, as in `compilations`. It is inferred with `tier`, unless async-profiler names C1.")
    public @Nullable String compiler;

    @Meaning(
            "Inferred, since a frame has no tier: the highest tier of the root's code that was in use at the sample's time. NULL if the frame was not compiled, or the trace lacks that code.")
    public @Nullable Integer tier;

    @Meaning("Number of samples.")
    public long weight;

    public FrameSampleRow(SampleKind kind, long methodId) {
        this.kind = kind;
        this.methodId = methodId;
    }
}
