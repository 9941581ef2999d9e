/**
 * What traces and texts of .NET say alike: a method's name and RyuJIT's tiers. It touches only the rows.
 */
@NullMarked
package dev.jitlake.ingest.dotnet.clr;

import org.jspecify.annotations.NullMarked;
