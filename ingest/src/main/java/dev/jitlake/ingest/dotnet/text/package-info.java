/**
 * Matches the listings of one process with each other and with its trace, so that a compilation counts once, and emits
 * the rows. It may touch {@code listing} and {@code clr}, and sees a trace only as the rows that it gives.
 */
@NullMarked
package dev.jitlake.ingest.dotnet.text;

import org.jspecify.annotations.NullMarked;
