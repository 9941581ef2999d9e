package dev.jitlake.lake.storage;

import dev.jitlake.schemas.Table;
import java.io.Serializable;
import java.util.List;

/**
 * A Parquet file of one table.
 *
 * @param path its name in the log, and its place while it is live: relative to the lake, so that the folder can be moved
 * @param checksum XXH3-64 of the file, in hexadecimal
 * @param runs the runs that have rows in it
 * @param columns how many it has; 0 if it is of format 1, which did not say
 */
public record Part(String path, Table table, long rows, long bytes, String checksum, List<String> runs, int columns)
        implements Serializable {
    /** A part with all of its table's columns. */
    public Part(String path, Table table, long rows, long bytes, String checksum, List<String> runs) {
        this(path, table, rows, bytes, checksum, runs, table.columns().size());
    }

    /** The path within the table's folder. */
    public String name() {
        return path.substring(path.indexOf('/') + 1);
    }
}
