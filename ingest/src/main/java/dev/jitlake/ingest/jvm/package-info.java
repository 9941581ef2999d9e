/** Reads what a JVM was told about compiling: its flags, CompileCommands and directives. All else on its command line is dropped here. */
@NullMarked
package dev.jitlake.ingest.jvm;

import org.jspecify.annotations.NullMarked;
