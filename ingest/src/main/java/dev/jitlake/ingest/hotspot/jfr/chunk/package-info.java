/**
 * Decodes the JFR container from a stream, and only as far as it is asked to, where the JDK's reader needs a seekable
 * file and builds objects for every event. {@link Chunks} is the entry, and it knows nothing of what the events mean.
 */
@NullMarked
package dev.jitlake.ingest.hotspot.jfr.chunk;

import org.jspecify.annotations.NullMarked;
