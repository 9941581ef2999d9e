/**
 * The one pass over a trace's events, which numbers its modules and methods and notes its compilations and stacks in
 * journals. It may touch {@code eventpipe} and {@code clr}, and knows nothing of metadata or of texts.
 */
@NullMarked
package dev.jitlake.ingest.dotnet.events;

import org.jspecify.annotations.NullMarked;
