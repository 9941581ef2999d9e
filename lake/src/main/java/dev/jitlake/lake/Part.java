package dev.jitlake.lake;

import dev.jitlake.schemas.Table;
import java.io.Serializable;
import java.util.List;

/**
 * A Parquet file of one table.
 *
 * @param path relative to the lake, so that the folder can be moved
 * @param checksum XXH3-64 of the file, in hexadecimal
 * @param runs the runs that have rows in it
 */
public record Part(String path, Table table, long rows, long bytes, String checksum, List<String> runs)
        implements Serializable {}
