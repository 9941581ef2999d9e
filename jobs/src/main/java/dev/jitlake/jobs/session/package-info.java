/**
 * A snapshot that is open for questions, and what a job is. It joins the {@code views} to an engine, and knows no
 * particular job.
 */
@NullMarked
package dev.jitlake.jobs.session;

import org.jspecify.annotations.NullMarked;
