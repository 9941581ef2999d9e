/**
 * Explains the tables and views, to people and to the stock DuckDB. It reads the {@code views} through {@code duckdb}.
 */
@NullMarked
package dev.jitlake.jobs.reference;

import org.jspecify.annotations.NullMarked;
