/**
 * Runs the tasks of an ingest and the SQL of a job on Spark, reaches HDFS and S3, and gives lakes as DataFrames. It is
 * the only package that knows Spark or Hadoop, and knows nothing of the command line.
 */
@NullMarked
package dev.jitlake.spark;

import org.jspecify.annotations.NullMarked;
