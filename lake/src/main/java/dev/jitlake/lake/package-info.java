/** Keeps the tables as Parquet files and publishes them through a numbered commit log. A reader sees one snapshot,
 * which is nothing more than a list of files. */
@NullMarked
package dev.jitlake.lake;

import org.jspecify.annotations.NullMarked;
