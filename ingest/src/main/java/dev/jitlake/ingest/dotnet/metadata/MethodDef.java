package dev.jitlake.ingest.dotnet.metadata;

import org.jspecify.annotations.Nullable;

/**
 * A method as its module defines it.
 *
 * @param type {@code Namespace.Outer+Inner`1}
 * @param ilBytes {@link #UNKNOWN} for a method without IL
 * @param implFlags its {@code MethodImplAttributes}, or {@link #UNKNOWN}
 * @param parameters how many it has, or {@link #UNKNOWN}
 * @param flow null if it is unknown
 */
public record MethodDef(
        int token,
        String type,
        String name,
        int ilBytes,
        int implFlags,
        int parameters,
        @Nullable Flow flow) {
    public static final int UNKNOWN = -1;

    /** The token of row 0 of the MethodDef table. */
    static final int TOKEN_BASE = 0x06000000;

    public boolean isNoInlining() {
        return implFlags != UNKNOWN && (implFlags & 0x8) != 0;
    }

    public boolean isAggressiveInlining() {
        return implFlags != UNKNOWN && (implFlags & 0x100) != 0;
    }
}
