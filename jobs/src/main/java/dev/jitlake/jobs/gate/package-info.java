/**
 * Judges a claim of "zero diffs". It runs the job {@code diff} and reads its rows.
 */
@NullMarked
package dev.jitlake.jobs.gate;

import org.jspecify.annotations.NullMarked;
