package dev.jitlake.schemas;

import org.jspecify.annotations.Nullable;

/** A reading of HotSpot's code cache. A long series is thinned to the fullest reading of each stretch of time. */
public final class CodeCacheRow implements Row {
    @Meaning(
            "`all` for the log's readings of the whole cache. Else JFR's name of a heap, such as `CodeHeap 'profiled nmethods'`, or `CodeCache` if there is only one.")
    public final String segment;

    @Meaning("When, since the start of the process.")
    @Encoded(Encoded.As.DELTAS)
    public final long atNs;

    @Meaning("Bytes not allocated, of all that is reserved.")
    public final long freeBytes;

    @Meaning("Bytes reserved. NULL if neither a recording nor the command line says.")
    public @Nullable Long reservedBytes;

    @Meaning("Compiled methods held, those not entrant included.")
    @Encoded(Encoded.As.DELTAS)
    public @Nullable Integer nmethods;

    @Meaning("True if the VM reported here that code did not fit. In `all`, one full heap is enough.")
    public boolean isFull;

    public CodeCacheRow(String segment, long atNs, long freeBytes) {
        this.segment = segment;
        this.atNs = atNs;
        this.freeBytes = freeBytes;
    }
}
