/**
 * The workloads of a stock .NET: forced compilation of assemblies, and recording of real programs. The C# driver is
 * among its resources, and it knows nothing of HotSpot.
 */
@NullMarked
package dev.jitlake.capture.dotnet;

import org.jspecify.annotations.NullMarked;
