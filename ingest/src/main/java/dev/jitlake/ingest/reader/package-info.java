/** What a reader sees of an ingest: bytes come from a trace, rows go to a sink. A reader knows nothing of Parquet,
 * archives or engines. */
@NullMarked
package dev.jitlake.ingest.reader;

import org.jspecify.annotations.NullMarked;
