/**
 * BenchmarkDotNet's console logs, JSON, CSV and Markdown exports. One run writes the same cases to several of them, under
 * names and in folders that do not tell runs apart, so they are matched by their figures.
 */
@NullMarked
package dev.jitlake.ingest.benchmark.bdn;

import org.jspecify.annotations.NullMarked;
