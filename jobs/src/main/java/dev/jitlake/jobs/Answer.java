package dev.jitlake.jobs;

import java.nio.file.Path;
import java.util.List;

/** The table that a query or job gives. Nothing runs until it is read, which must happen before its analysis closes. */
public interface Answer {
    Rows rows();

    /** Writes the rows to one Parquet file and returns their number. */
    long writeParquet(Path file);

    /** What a reader must know about the rows: what was left out, and which input would fill a gap. */
    List<Note> notes(long rowCount);

    /** The rows and notes, in memory. */
    default Result result() {
        Result table = Result.of(rows());
        return new Result(table.columns(), table.lines(), notes(table.lines().size()));
    }
}
