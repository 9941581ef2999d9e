/** Rows as text: aligned tables, CSV, JSON and Markdown. Whatever a trace or a user wrote stays text in each. */
@NullMarked
package dev.jitlake.jobs.output;

import org.jspecify.annotations.NullMarked;
