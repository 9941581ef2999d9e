/**
 * Writes HotSpot's compiler directives for the sites that the job {@code hot-refusals} lists. It reads that job's
 * result, and the runs through a {@code session}.
 */
@NullMarked
package dev.jitlake.jobs.hot;

import org.jspecify.annotations.NullMarked;
