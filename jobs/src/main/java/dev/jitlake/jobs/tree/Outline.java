package dev.jitlake.jobs.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A tree in words, for a page to lay out.
 *
 * @param nodes each after its parent and before its children
 * @param icicle null if there is nothing to draw by bytes
 */
public record Outline(
        String title,
        List<String> heading,
        List<Node> nodes,
        List<String> remarks,
        @Nullable Icicle icicle) {
    /**
     * A site.
     *
     * @param before what leads up to the verdict, such as the base's, or empty
     * @param mark why it deserves a look: what a comparison found, a large inline or a hot refusal; or empty
     * @param callee null if the trace names none
     * @param span its block in the icicle; null unless it brought in bytecode
     */
    public record Node(
            int depth,
            Caption site,
            String outcome,
            String before,
            String verdict,
            String mark,
            @Nullable Callee callee,
            @Nullable Span span) {}

    /** A method of a run. In a merged tree the run is the head's, unless only the base has the call. */
    public record Callee(
            String runId,
            long methodId,
            String name,
            @Nullable String signature) {}

    /** The bytecode of a body and of all that was inlined into it, and where that begins among the whole tree's. */
    public record Span(long start, long bytes) {}

    /** The picture in which each inlined body lies below its caller. Its width stands for so many bytes. */
    public record Icicle(String root, long bytes, String caption) {}
}
