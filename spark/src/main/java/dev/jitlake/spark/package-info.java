/**
 * The jitlake command on Spark, and lakes as DataFrames. It is the only package that knows Spark or Hadoop, and adds no
 * logic to an ingest or a job: it runs their tasks and their SQL, and reaches HDFS and S3.
 */
@NullMarked
package dev.jitlake.spark;

import org.jspecify.annotations.NullMarked;
