/**
 * What the JIT did with one method in one run, and what to try next. The sentences are worded here, once, for the
 * terminal and for the report; the facts come from a few queries that serve one method and all of a run's alike.
 */
@NullMarked
package dev.jitlake.jobs.story;

import org.jspecify.annotations.NullMarked;
