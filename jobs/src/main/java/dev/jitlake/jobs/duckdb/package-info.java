/**
 * The default engine, embedded DuckDB. No other package touches JDBC.
 */
@NullMarked
package dev.jitlake.jobs.duckdb;

import org.jspecify.annotations.NullMarked;
