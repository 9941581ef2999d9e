/**
 * A {@code Lake} keeps the tables as Parquet files and publishes them through a numbered commit log, by the one {@code
 * CommitLoop} of all writers. It joins the packages below it, of which only {@code upkeep} uses it.
 */
@NullMarked
package dev.jitlake.lake;

import org.jspecify.annotations.NullMarked;
