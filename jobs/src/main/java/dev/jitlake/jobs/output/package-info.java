/**
 * Rows as text: aligned tables, CSV, JSON and Markdown, in each of which what a trace or a user wrote stays text. It
 * uses only {@code result}.
 */
@NullMarked
package dev.jitlake.jobs.output;

import org.jspecify.annotations.NullMarked;
