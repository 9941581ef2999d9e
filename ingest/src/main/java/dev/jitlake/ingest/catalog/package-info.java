/**
 * What the lake knows of files: the rows of {@code files}, and which inputs need not be opened again. It reads a
 * snapshot, and opens no input.
 */
@NullMarked
package dev.jitlake.ingest.catalog;

import org.jspecify.annotations.NullMarked;
