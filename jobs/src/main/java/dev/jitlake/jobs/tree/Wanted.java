package dev.jitlake.jobs.tree;

import dev.jitlake.jobs.session.Analysis;
import java.util.Map;

/** A request to {@link TreeBatch}. */
public sealed interface Wanted {
    /** The tree of one compilation. */
    record Compilation(String runId, long compileId) implements Wanted {}

    /**
     * The tree that shows a method best, or in a comparison its merged trees.
     *
     * @param signature empty for any
     * @param group those of compiler, tier, tier name and regime that are known, joined with {@code |}; empty for any
     * @param program empty for any
     * @param cell the column {@code configuration} of a comparison that has one, and else empty
     */
    record Method(
            Search search, String name, String signature, String runtime, String group, String program, String cell)
            implements Wanted {}

    /**
     * Where to look for a method.
     *
     * @param sides {@code base} and {@code head} as the job {@code diff} takes them, or empty
     */
    record Search(Analysis runs, Map<String, String> sides) {}
}
