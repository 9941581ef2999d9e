package dev.jitlake.jobs.story;

import dev.jitlake.jobs.story.Story.Finding;
import java.util.function.Supplier;

/**
 * Something that may become a finding.
 *
 * @param identity equal for the same fault in the code of two methods
 * @param cost a rough guess at the time that it took, in nanoseconds; it only ranks, and is never shown
 */
record Fault(String kind, Object identity, double cost, Supplier<Finding> finding) {
    /** The period of {@code jit.jfc}. */
    static final double NS_PER_SAMPLE = 1e7;

    /** Whether some of a run's samples may be 1 in 200. In a short run even none may be. */
    static boolean mayMatter(long samples, long all) {
        return (samples + 1) * 200 > all;
    }
}
