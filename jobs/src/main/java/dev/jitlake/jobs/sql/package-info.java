/**
 * Turns a {@code .sql} file into a job; the built-in ones are the resources of this package. It uses {@code session}
 * and {@code compare}.
 */
@NullMarked
package dev.jitlake.jobs.sql;

import org.jspecify.annotations.NullMarked;
