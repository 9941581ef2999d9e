/**
 * Turns the events of an EventPipe trace into rows. One pass notes compilations and stacks in a journal; the rows come
 * from that, because a module's name, a method's address and the cause of a refusal can all come later in the file.
 */
@NullMarked
package dev.jitlake.ingest.dotnet.nettrace;

import org.jspecify.annotations.NullMarked;
