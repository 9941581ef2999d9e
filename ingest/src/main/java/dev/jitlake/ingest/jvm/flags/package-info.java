/**
 * Reads what a JVM was told about compiling, and drops all else on its command line; {@link VmSettings} is the entry.
 * It takes texts from the readers, and opens no file.
 */
@NullMarked
package dev.jitlake.ingest.jvm.flags;

import org.jspecify.annotations.NullMarked;
