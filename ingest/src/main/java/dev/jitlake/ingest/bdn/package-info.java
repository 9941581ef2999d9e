/**
 * Reads BenchmarkDotNet's console logs, JSON, CSV and Markdown into exports, and merges the exports of one run by
 * their figures. It may touch the readers' contract, the planner's keys and {@code ingest.benchmark}.
 */
@NullMarked
package dev.jitlake.ingest.bdn;

import org.jspecify.annotations.NullMarked;
