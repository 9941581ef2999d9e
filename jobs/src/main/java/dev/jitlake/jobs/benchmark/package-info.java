/**
 * The jobs that set benchmark results against each other, and against what the JIT spent on them, with the fork as the
 * unit of variation. They use {@code session}, {@code sql} and {@code compare}.
 */
@NullMarked
package dev.jitlake.jobs.benchmark;

import org.jspecify.annotations.NullMarked;
