/**
 * Turns recognised traces into commits: it groups them with the stored runs that they may join, reads each group into
 * a batch, and commits batches beside other writers. No other package of the ingest writes to the lake.
 */
@NullMarked
package dev.jitlake.ingest.load;

import org.jspecify.annotations.NullMarked;
