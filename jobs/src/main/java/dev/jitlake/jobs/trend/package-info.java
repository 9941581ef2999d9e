/**
 * The job {@code trend}: it links the nights of a label into series, finds their steps, and says what moved in each. It
 * reads totals by SQL, scores through {@code benchmark} and sites through {@code diff-sites}.
 */
@NullMarked
package dev.jitlake.jobs.trend;

import org.jspecify.annotations.NullMarked;
