/** Reads HotSpot's LogCompilation files and JFR recordings, and merges those of one process into one run. The log gives
 * trees, sizes and counts; the recording gives times, flags, profiles and C1's real callees. */
@NullMarked
package dev.jitlake.ingest.hotspot;

import org.jspecify.annotations.NullMarked;
