/**
 * The reader of .NET: a trace goes through {@code eventpipe}, {@code events} and {@code nettrace}, and RyuJIT's texts
 * through {@code listing} and {@code text}. It may touch those packages and the readers' contract, and none of them
 * touches it.
 */
@NullMarked
package dev.jitlake.ingest.dotnet;

import org.jspecify.annotations.NullMarked;
