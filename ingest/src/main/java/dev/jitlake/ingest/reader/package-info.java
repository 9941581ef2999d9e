/**
 * What a reader implements and is given: bytes come from a {@code Trace}, and rows go to a {@code RowSink}. It uses
 * only {@code plan} and the schemas, so a reader knows nothing of the lake, archives or engines.
 */
@NullMarked
package dev.jitlake.ingest.reader;

import org.jspecify.annotations.NullMarked;
