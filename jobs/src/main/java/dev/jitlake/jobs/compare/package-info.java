/**
 * Places runs on the sides of a diff or a sweep, so that only like is compared with like. It reads runs through a
 * {@code session}, and runs no job.
 */
@NullMarked
package dev.jitlake.jobs.compare;

import org.jspecify.annotations.NullMarked;
