package dev.jitlake.ingest.openj9;

import dev.jitlake.ingest.plan.LevelKey;
import dev.jitlake.ingest.plan.MatchKey;
import dev.jitlake.ingest.plan.Prefixes;
import dev.jitlake.ingest.reader.Trace;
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

    MatchKey key(Prefixes prefixes) {
        String part = isLog == hasStatistics ? "whole" : isLog ? LevelKey.LOG : LevelKey.STATISTICS;
        return new LevelKey(part, role == null ? 0 : role == Role.CLIENT ? 1 : 2, counts, prefixes);
    }
}
