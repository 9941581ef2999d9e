/**
 * Writes rows as a Parquet part and reads them back. It alone touches parquet-java, needs no Hadoop, and knows of the
 * lake only {@code storage}.
 */
@NullMarked
package dev.jitlake.lake.parquet;

import org.jspecify.annotations.NullMarked;
