/** One scheduled run, from the ingest to the report. It leaves a summary that says what became of each step. */
@NullMarked
package dev.jitlake.report.nightly;

import org.jspecify.annotations.NullMarked;
