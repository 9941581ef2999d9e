/**
 * Reads JFR recordings: {@link ChunkCompiles} and {@link ChunkEvents} gather the events into a {@link Recording}, of
 * which {@link RecordedTasks} makes tasks and rows. It uses {@code ingest.jvm} and the decoder in {@code chunk}, and no
 * other reader.
 */
@NullMarked
package dev.jitlake.ingest.hotspot.jfr;

import org.jspecify.annotations.NullMarked;
