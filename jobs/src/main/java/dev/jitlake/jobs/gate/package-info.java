/**
 * Judges a comparison for CI: a claim of "zero diffs", or limits on growth. It reads the rows of the job {@code diff}
 * and of its steps.
 */
@NullMarked
package dev.jitlake.jobs.gate;

import org.jspecify.annotations.NullMarked;
