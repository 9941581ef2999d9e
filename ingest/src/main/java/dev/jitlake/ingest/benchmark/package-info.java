/**
 * What the readers of benchmark results share: a case's statistics, recomputed from its iterations, the warnings
 * against trusting them, and JSON that may be cut short. It knows no harness's format, and touches only the rows and
 * the readers' contract.
 */
@NullMarked
package dev.jitlake.ingest.benchmark;

import org.jspecify.annotations.NullMarked;
