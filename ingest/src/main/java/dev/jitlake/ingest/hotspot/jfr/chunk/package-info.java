/** Decodes the JFR container: chunks, metadata, constant pools and events. It reads from a stream and decodes only
 * what is asked for, where the JDK's reader needs a seekable file and builds an object graph for every event. */
@NullMarked
package dev.jitlake.ingest.hotspot.jfr.chunk;

import org.jspecify.annotations.NullMarked;
