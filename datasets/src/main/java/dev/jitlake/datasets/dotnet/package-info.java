/** Captures on a stock .NET runtime: forced compilation of assemblies, and recording of real programs. */
@NullMarked
package dev.jitlake.datasets.dotnet;

import org.jspecify.annotations.NullMarked;
