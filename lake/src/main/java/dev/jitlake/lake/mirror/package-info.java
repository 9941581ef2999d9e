/**
 * Derives from the log what other people's tools read: a folder of links and a Delta log for each table. It never
 * writes to the log, and no answer of jitlake's depends on it.
 */
@NullMarked
package dev.jitlake.lake.mirror;

import org.jspecify.annotations.NullMarked;
