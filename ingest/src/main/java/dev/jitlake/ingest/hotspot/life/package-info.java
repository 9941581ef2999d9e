/**
 * What happened to compiled code after its compile: its fate, and the cache that held it. The readers of logs,
 * recordings and texts pass their events in; it reads no file itself.
 */
@NullMarked
package dev.jitlake.ingest.hotspot.life;

import org.jspecify.annotations.NullMarked;
