/**
 * Reads what .NET says about its JIT: EventPipe traces and RyuJIT's text outputs. The files of one process give one
 * run, whose rows come from the richest of them.
 */
@NullMarked
package dev.jitlake.ingest.dotnet;

import org.jspecify.annotations.NullMarked;
