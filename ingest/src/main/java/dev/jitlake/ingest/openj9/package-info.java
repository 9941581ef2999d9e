/** Reads OpenJ9's verbose JIT log and the statistics that it prints to the console, also among a program's own output. The
 * log gives compilations and inline trees; the statistics give counters. */
@NullMarked
package dev.jitlake.ingest.openj9;

import org.jspecify.annotations.NullMarked;
