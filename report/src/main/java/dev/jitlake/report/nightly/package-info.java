/**
 * One scheduled run, from the ingest to the report, with a summary of what became of each step. It tends the lake and
 * runs jobs, and is handed the ingest.
 */
@NullMarked
package dev.jitlake.report.nightly;

import org.jspecify.annotations.NullMarked;
