/**
 * The commits, their checkpoints, and the snapshots that they add up to; a snapshot is no more than a list of parts.
 * It uses only {@code storage}, and reads no row.
 */
@NullMarked
package dev.jitlake.lake.log;

import org.jspecify.annotations.NullMarked;
