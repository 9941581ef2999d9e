/**
 * What the readers of benchmark results share, whatever the harness: the statistics of a case, recomputed from its
 * iterations, and the warnings against trusting them.
 */
@NullMarked
package dev.jitlake.ingest.benchmark;

import org.jspecify.annotations.NullMarked;
