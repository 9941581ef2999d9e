/**
 * Graal's optimization log, which has the inline trees that HotSpot's own files lack for a JVMCI compiler. It knows
 * nothing of those files: {@code ingest.hotspot} hands their compilations to {@link GraalTasks}.
 */
@NullMarked
package dev.jitlake.ingest.graal;

import org.jspecify.annotations.NullMarked;
