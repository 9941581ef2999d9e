/**
 * What a compilation costs in JIT time and code: the products of the terms are summed group by group, and least squares
 * is solved from those. It uses {@code session} and {@code sql}.
 */
@NullMarked
package dev.jitlake.jobs.cost;

import org.jspecify.annotations.NullMarked;
