/**
 * Parses RyuJIT's listings, several of which can share one stream with anything else that a process prints, into one
 * entry for each compilation. It may touch {@code clr} and the readers' contract, and emits no rows.
 */
@NullMarked
package dev.jitlake.ingest.dotnet.listing;

import org.jspecify.annotations.NullMarked;
