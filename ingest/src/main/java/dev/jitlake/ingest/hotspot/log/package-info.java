/**
 * Reads LogCompilation files: {@link LogScanner} gives elements, {@link TtyReader} and {@link TaskReader} read the
 * log's two parts, and {@link LogTreeBuilder} makes each task's inline tree. It uses {@code ingest.jvm}, and no other
 * reader.
 */
@NullMarked
package dev.jitlake.ingest.hotspot.log;

import org.jspecify.annotations.NullMarked;
