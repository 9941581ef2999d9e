/**
 * Reads JMH's results, as JSON, CSV, a table or a console. Their cases keep their raw values and their profilers' metrics. It may touch the readers'
 * contract, the planner's keys, {@code ingest.benchmark}, and {@code ingest.jvm} for the forks' flags.
 */
@NullMarked
package dev.jitlake.ingest.jmh;

import org.jspecify.annotations.NullMarked;
