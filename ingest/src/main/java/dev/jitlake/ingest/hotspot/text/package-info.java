/** Reads what HotSpot prints under -Xlog:jit+compilation and -XX:+PrintCompilation. An inline line names neither its
 * compile nor its caller, so most of the work is to find those, and to know when they cannot be found. */
@NullMarked
package dev.jitlake.ingest.hotspot.text;

import org.jspecify.annotations.NullMarked;
