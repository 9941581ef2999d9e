/**
 * Reads RyuJIT's text outputs, several of which can share one stream with anything else that a process prints. Each
 * kind of listing has a parser; a run matches the listings of one process, so that a compilation counts once.
 */
@NullMarked
package dev.jitlake.ingest.dotnet.text;

import org.jspecify.annotations.NullMarked;
