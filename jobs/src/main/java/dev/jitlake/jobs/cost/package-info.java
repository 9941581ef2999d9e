/**
 * What a compilation costs in JIT time and code: SQL sums the products of the terms, and least squares is solved from
 * those. It uses {@code session} and {@code sql}.
 */
@NullMarked
package dev.jitlake.jobs.cost;

import org.jspecify.annotations.NullMarked;
