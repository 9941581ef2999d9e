package dev.jitlake.lab.dotnet;

import dev.jitlake.ingest.steps.MeasuredRoot;
import dev.jitlake.ingest.steps.Step;
import dev.jitlake.ingest.steps.TimeDelta;
import dev.jitlake.schemas.StepStatus;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A line that Steps.cs wrote: the compiles of one root under the profiler. A size of 0 is that of a failed compile.
 *
 * @param prefixes for K = 0, 1, ..., the compiles that were allowed the first K inlines
 * @param features for each of those inlines
 */
record RootResult(String token, int wholeCodeBytes, List<Prefix> prefixes, List<Map<String, Double>> features) {
    /**
     * One compile with the inlining events on, and one for each round of timings with them off.
     *
     * @param inlines the callees that the events name
     */
    record Prefix(List<String> inlines, int codeBytes, List<Integer> timedCodeBytes, List<Long> cpuNs) {
        private boolean hasFailed() {
            return codeBytes == 0 || timedCodeBytes.contains(0);
        }

        private boolean isStable() {
            return timedCodeBytes.stream().allMatch(bytes -> bytes == codeBytes);
        }

        private long[] times() {
            return cpuNs.stream().mapToLong(Long::longValue).toArray();
        }
    }

    /** For a root on which the process died. */
    static RootResult failed(String token) {
        return new RootResult(token, 0, List.of(), List.of());
    }

    /** Holds the compiles against the natural one, which another process made. */
    MeasuredRoot against(NaturalCompile natural, int maxInlines) {
        int count = Math.min(maxInlines, natural.inlines().size());
        return new MeasuredRoot(
                natural.compileId(),
                natural.codeBytes(),
                wholeCodeBytes == 0 ? null : wholeCodeBytes,
                natural.inlines().size() - count,
                IntStream.rangeClosed(1, count)
                        .mapToObj(number -> step(natural, number))
                        .toList());
    }

    private Step step(NaturalCompile natural, int number) {
        NaturalCompile.Inline inline = natural.inlines().get(number - 1);
        StepStatus status = status(natural, number);
        if (status != StepStatus.MEASURED) {
            return new Step(
                    inline.ordinal(),
                    inline.callee(),
                    status,
                    null,
                    inline.isForceInline(),
                    null,
                    null,
                    null,
                    Map.of());
        }
        Prefix before = prefixes.get(number - 1);
        Prefix after = prefixes.get(number);
        return new Step(
                inline.ordinal(),
                inline.callee(),
                status,
                null,
                inline.isForceInline(),
                before.codeBytes(),
                after.codeBytes() - before.codeBytes(),
                TimeDelta.between(before.times(), after.times()),
                features.get(number - 1));
    }

    private StepStatus status(NaturalCompile natural, int number) {
        if (number >= prefixes.size()) {
            return wholeCodeBytes == 0 ? StepStatus.FAILED : StepStatus.NOT_ADDED;
        }
        Prefix before = prefixes.get(number - 1);
        Prefix after = prefixes.get(number);
        if (before.hasFailed() || after.hasFailed()) {
            return StepStatus.FAILED;
        } else if (after.inlines().equals(before.inlines())) {
            return StepStatus.NOT_ADDED;
        } else if (!before.inlines().equals(natural.callees(number - 1))
                || !after.inlines().equals(natural.callees(number))) {
            return StepStatus.NOT_ALONE;
        }
        return before.isStable() && after.isStable() ? StepStatus.MEASURED : StepStatus.UNSTABLE;
    }
}
