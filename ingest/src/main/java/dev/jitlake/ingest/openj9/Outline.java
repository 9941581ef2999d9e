package dev.jitlake.ingest.openj9;

import dev.jitlake.ingest.trace.Trace;
import java.io.Serializable;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a first look at a process's text tells, for finding its other file.
 *
 * @param isLog whether it has lines of the verbose log, not counting notices
 * @param counts the compilations by level, as the log has them or else as the statistics say
 */
record Outline(
        boolean isLog,
        boolean hasStatistics,
        Map<Integer, Long> counts,
        @Nullable Role role) implements Serializable {
    static Outline of(Trace trace) {
        return (Outline) Objects.requireNonNull(trace.probe().detail());
    }

    long total() {
        return counts.values().stream().mapToLong(Long::longValue).sum();
    }

    /** How many compilations this has that the other lacks, level by level. */
    long excessOver(Outline other) {
        return counts.entrySet().stream()
                .mapToLong(level -> Math.max(0, level.getValue() - other.counts.getOrDefault(level.getKey(), 0L)))
                .sum();
    }
}
