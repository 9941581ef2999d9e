package dev.jitlake.schemas;

import org.jspecify.annotations.Nullable;

/** A phase of a compile. A name may repeat within one compile. */
public final class PhaseRow implements Row {
    @Meaning("The compilation.")
    @Encoded(Encoded.As.DELTAS)
    public final int compileId;

    @Meaning("The runtime's own name. HotSpot names a phase after the checkpoint that ends it.")
    public final String phase;

    @Meaning("Wall time. NULL if the runtime counts only cycles.")
    public @Nullable Long timeNs;

    @Meaning("Processor cycles, where the runtime counts them.")
    public @Nullable Long cycles;

    public PhaseRow(int compileId, String phase) {
        this.compileId = compileId;
        this.phase = phase;
    }
}
