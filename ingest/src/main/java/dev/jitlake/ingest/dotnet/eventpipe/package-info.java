/**
 * Decodes the .nettrace container into events, stacks and losses. It knows nothing of what the events mean, and
 * touches only the readers' contract.
 */
@NullMarked
package dev.jitlake.ingest.dotnet.eventpipe;

import org.jspecify.annotations.NullMarked;
