/** The commands that end in a report. Two of them ingest first. */
@NullMarked
package dev.jitlake.cli.report;

import org.jspecify.annotations.NullMarked;
