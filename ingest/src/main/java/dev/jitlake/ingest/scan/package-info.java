/**
 * Finds the files of an ingest, unpacks archives, and has the readers probe each file. It reads inputs and writes
 * nothing but temporary files; a new reader is one line in {@code Readers}.
 */
@NullMarked
package dev.jitlake.ingest.scan;

import org.jspecify.annotations.NullMarked;
