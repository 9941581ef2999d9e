/**
 * Compiles a root in a live HotSpot with the inlines that the caller chooses, and reads from the log what the compiler
 * did. {@link Replayer} is the entry.
 */
@NullMarked
package dev.jitlake.lab.replay;

import org.jspecify.annotations.NullMarked;
