/**
 * Measures single inlines on a stock .NET. One process compiles a shard with no profiler, and its trace is kept; a
 * second compiles it under a profiler, and each root again for every number of inlines. The profiler's C and the
 * driver's C# are resources here.
 */
@NullMarked
package dev.jitlake.lab.dotnet;

import org.jspecify.annotations.NullMarked;
