/** Finds files, recognises their formats, groups them into runs and commits their rows to a lake. Each runtime or tool
 * has a package of its own and one line in {@code Families}. */
@NullMarked
package dev.jitlake.ingest;

import org.jspecify.annotations.NullMarked;
