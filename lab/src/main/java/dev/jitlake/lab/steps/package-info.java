/** Writes what a capture of marginal cost has measured, the same for both runtimes. {@code ingest.steps} reads it. */
@NullMarked
package dev.jitlake.lab.steps;

import org.jspecify.annotations.NullMarked;
