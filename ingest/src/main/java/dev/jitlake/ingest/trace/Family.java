package dev.jitlake.ingest.trace;

import java.io.IOException;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The formats of one runtime or tool. One instance serves one ingest, from several threads. */
public interface Family extends AutoCloseable {
    /** How a format stands to the later families, whose lines may share its file. Only one of them is read. */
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
     * @return nothing if the file is not of this family; more than one probe if it joins several processes' output
     * @throws CorruptTraceException if the file is of this family and cannot be used
     */
    List<Probe> probe(Source source, byte[] head) throws IOException;

    /** Of a format that {@link #probe} gave, or of null if that found the file corrupt. */
    default Precedence precedenceOf(@Nullable String format) {
        return Precedence.ALONE;
    }

    /**
     * Divides files that may belong together into runs. No two have the same {@link Probe#identity}, and each must
     * end up in exactly one plan.
     */
    List<RunPlan> assemble(List<Trace> related) throws IOException;

    /** Names, by their positions, the pairs of {@link Probe#SKETCHED} affinities whose files may be of one run. */
    default void relate(List<String> affinities, BiConsumer<Integer, Integer> related) {}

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
