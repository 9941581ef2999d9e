package dev.jitlake.ingest.hotspot.text;

import dev.jitlake.ingest.jvm.Compilers;
import org.jspecify.annotations.Nullable;

/**
 * A line that names a compile by its id.
 *
 * @param tier null for C2 without tiered compilation
 * @param osrOffset null unless the compile is an on-stack replacement
 * @param cause the VM's text for {@link Event#FAILED} or {@link Event#NOT_ENTRANT}, if it can be told from the
 *     program's output
 */
record CompileHeader(
        Event event,
        Stamp stamp,
        int id,
        @Nullable Integer tier,
        PrintedMethod method,
        @Nullable Integer osrOffset,
        boolean isWrapper,
        boolean isBlocking,
        @Nullable String cause) {
    enum Event {
        STARTED,
        /** Only PrintCompilation reports this. */
        FAILED,
        NOT_ENTRANT,
        /** A later stage in the end of the code, such as {@code made zombie}. */
        REMOVED
    }

    boolean isC1() {
        return tier != null && tier > 0 && tier < Compilers.TOP_TIER;
    }
}
