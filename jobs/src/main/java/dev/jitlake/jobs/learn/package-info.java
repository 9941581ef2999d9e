/**
 * Jobs that learn from single call sites what an inline adds, and how the inliner decides. SQL draws a sample of
 * bounded size through a {@code session}, and only this package uses Tribuo.
 */
@NullMarked
package dev.jitlake.jobs.learn;

import org.jspecify.annotations.NullMarked;
