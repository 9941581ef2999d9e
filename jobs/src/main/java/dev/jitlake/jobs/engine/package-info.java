/**
 * What the jobs ask of an engine, and SQL as text. It knows neither DuckDB nor Spark, and uses only {@code result}.
 */
@NullMarked
package dev.jitlake.jobs.engine;

import org.jspecify.annotations.NullMarked;
