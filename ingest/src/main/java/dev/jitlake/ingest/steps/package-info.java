/**
 * The steps file, in which {@code capture --marginal} says what each inline of a trace's compilations costs. Its
 * records are the format for the writer too. It adds rows to the run of another reader, and knows none of them.
 */
@NullMarked
package dev.jitlake.ingest.steps;

import org.jspecify.annotations.NullMarked;
