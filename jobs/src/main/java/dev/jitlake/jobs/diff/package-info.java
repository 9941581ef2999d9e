/**
 * The job {@code diff} as people read it: the totals, then the methods that grew and shrank. It runs the SQL jobs that
 * compare, and sets their rows as text or Markdown.
 */
@NullMarked
package dev.jitlake.jobs.diff;

import org.jspecify.annotations.NullMarked;
