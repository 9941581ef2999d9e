/**
 * Takes the bytecode lengths, stack sizes and source lines that a trace lacks from class files; {@link ClassFiles} is
 * the entry. It opens only the jars, folders and JDKs of a class path that it is given, and those that its jars name.
 */
@NullMarked
package dev.jitlake.ingest.jvm.classfile;

import org.jspecify.annotations.NullMarked;
