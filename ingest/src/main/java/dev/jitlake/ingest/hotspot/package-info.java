/**
 * {@link HotSpot} recognises HotSpot's files, and {@link TaskMerger} joins those of one process into one run. It uses
 * the three readers below it, which know neither it nor each other.
 */
@NullMarked
package dev.jitlake.ingest.hotspot;

import org.jspecify.annotations.NullMarked;
