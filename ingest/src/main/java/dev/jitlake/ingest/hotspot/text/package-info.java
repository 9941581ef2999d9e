/**
 * Reads the text of PrintCompilation and -Xlog:jit+compilation: {@link TextRun} sends the lines of {@link LineParser}
 * first to {@link CompileIndex} and then to {@link TextTreeBuilder}, and {@link TextTasks} emits the rows. It uses
 * {@code ingest.jvm}, and no other reader.
 */
@NullMarked
package dev.jitlake.ingest.hotspot.text;

import org.jspecify.annotations.NullMarked;
