/**
 * The tables and views that SQL can name, narrowed to the selected runs and steered by a job's settings. It reads a
 * lake's snapshot, and defines them on an {@code engine}.
 */
@NullMarked
package dev.jitlake.jobs.views;

import org.jspecify.annotations.NullMarked;
