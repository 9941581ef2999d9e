/**
 * Decodes the .nettrace container into events, stacks and losses. It knows nothing of what the events mean.
 */
@NullMarked
package dev.jitlake.ingest.dotnet.eventpipe;

import org.jspecify.annotations.NullMarked;
