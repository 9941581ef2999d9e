/** Questions to a lake. {@link dev.jitlake.jobs.Analysis} opens a snapshot on an engine and runs SQL and jobs on it. */
@NullMarked
package dev.jitlake.jobs;

import org.jspecify.annotations.NullMarked;
