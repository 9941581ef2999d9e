/** The jobs that set benchmark results against each other, and against what the JIT spent on them. Their unit of independent variation is the fork. */
@NullMarked
package dev.jitlake.jobs.benchmark;

import org.jspecify.annotations.NullMarked;
