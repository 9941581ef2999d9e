/**
 * What the readers of JVMs share: methods and their ids, and the {@link InlineTree} that becomes rows of {@code
 * inlines}. It opens no file, and uses only the row classes, the readers' sink and the planner's keys.
 */
@NullMarked
package dev.jitlake.ingest.jvm;

import org.jspecify.annotations.NullMarked;
