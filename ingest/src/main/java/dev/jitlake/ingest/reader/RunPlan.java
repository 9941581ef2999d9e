package dev.jitlake.ingest.reader;

import dev.jitlake.schemas.RunRow;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** The files of one run, ready to be read. */
public interface RunPlan {
    /** Derived from the richest file's process identity or content, never from a path. */
    String runId();

    /** The run's files, the richest first. */
    List<Trace> traces();

    /**
     * Emits the run's rows and returns its own. If it throws, the rows emitted so far are dropped.
     *
     * @param labels for the run's row
     * @throws CorruptTraceException naming the file to reject; the others are assembled again without it
     */
    RunRow read(RowSink sink, Map<String, String> labels) throws IOException;
}
