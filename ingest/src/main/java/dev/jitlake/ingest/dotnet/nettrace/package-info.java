/**
 * Turns what {@code events} has noted into rows, once the whole trace has named its modules, addresses and causes of
 * refusals. It may also touch {@code metadata}, for the IL of callees, but nothing of the texts.
 */
@NullMarked
package dev.jitlake.ingest.dotnet.nettrace;

import org.jspecify.annotations.NullMarked;
