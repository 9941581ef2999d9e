/** The command that reads traces into a lake. It lends its options and its display to the reports. */
@NullMarked
package dev.jitlake.cli.ingest;

import org.jspecify.annotations.NullMarked;
