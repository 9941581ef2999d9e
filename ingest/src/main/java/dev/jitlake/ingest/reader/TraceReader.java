package dev.jitlake.ingest.reader;

import dev.jitlake.ingest.plan.Prefixes;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The formats of one runtime or tool. One instance serves one ingest, from several threads. */
public interface TraceReader extends AutoCloseable {
    /** How a format stands to the later readers, whose lines may share its file. Only one of them is read. */
    enum Precedence {
        /** They are not asked. */
        ALONE,
        /** It is read, and a message names what they found. */
        FIRST,
        /** It gives way to what they can read, and a message names it. */
        LAST
    }

    /**
     * Recognises a file by its content, reading no more of it than it takes to tell which process wrote it.
     *
     * @param head the first few kilobytes, uncompressed
     * @return nothing if the file is not of this reader; more than one probe if it joins several processes' output
     * @throws CorruptTraceException if the file is of this reader and cannot be used
     */
    List<Probe> probe(Source source, byte[] head) throws IOException;

    /** Of a format that {@link #probe} gave, or of null if that found the file corrupt. */
    default Precedence precedenceOf(@Nullable String format) {
        return Precedence.ALONE;
    }

    /**
     * Makes a run of the files that the planner found to be of one. No two have the same {@link Probe#identity}. Files
     * whose rows cannot be merged give a plan each.
     */
    List<RunPlan> assemble(List<Trace> files) throws IOException;

    /** The sets of files that a runtime cut one output into, where their keys cannot tell that. */
    default List<List<Trace>> pieces(List<Trace> files) throws IOException {
        return List.of();
    }

    /** Reads a text for all its prefixes, of which its key has a sample. */
    default Prefixes allPrefixes(Trace text) throws IOException {
        return text.probe().key().prefixes();
    }

    /**
     * Recognises a file that gives no run but serves the traces beside it. It is asked before {@link #probe}.
     *
     * @return the value for {@code files.format}, or null for any other file
     */
    default @Nullable String sideFile(Source source, byte[] head) throws IOException {
        return null;
    }

    @Override
    default void close() {}
}
