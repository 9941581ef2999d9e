/**
 * Where a lake's files lie: the store, and the folders that hold each part. It moves bytes without reading them as
 * Parquet or JSON, and uses no other package of the lake.
 */
@NullMarked
package dev.jitlake.lake.storage;

import org.jspecify.annotations.NullMarked;
