/**
 * The methods that a .NET module defines, with their IL sizes, from the assembly or from a table made of it. It
 * touches only the readers' contract, so whether it is the build that a trace ran is for the caller to check.
 */
@NullMarked
package dev.jitlake.ingest.dotnet.metadata;

import org.jspecify.annotations.NullMarked;
