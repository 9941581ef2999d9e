package dev.jitlake.jobs.gate;

import static java.util.stream.Collectors.joining;

import dev.jitlake.jobs.diff.Diff;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.session.Job;
import dev.jitlake.schemas.UsageException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What {@code --fail-on-diff} and {@code --fail-over} ask of a comparison. */
public final class Gate {
    private final boolean wantsZeroDiffs;
    private final List<Limit> limits;

    /** @param limits each as {@code MEASURE=PERCENT} */
    public Gate(boolean wantsZeroDiffs, List<String> limits) {
        this.wantsZeroDiffs = wantsZeroDiffs;
        this.limits = limits.stream().map(Limit::parse).toList();
    }

    public boolean isSet() {
        return wantsZeroDiffs || !limits.isEmpty();
    }

    /** The option that set it, for a message. */
    private String option() {
        return wantsZeroDiffs ? "--fail-on-diff" : "--fail-over";
    }

    /** Refuses any job but {@code diff}, before it has run. */
    public void require(Job job) {
        if (isSet() && !job.name().equals(Diff.JOB)) {
            throw new UsageException(option() + " applies to the job " + Diff.JOB + ", not to " + job.name());
        }
    }

    /** Judges the comparison that some parameters of {@code diff} describe. */
    public Verdict judge(Analysis analysis, Map<String, String> parameters) {
        if (limits.isEmpty()) {
            return DiffGate.of(analysis, parameters);
        }
        Verdict growth = GrowthGate.of(analysis, parameters, limits);
        return wantsZeroDiffs ? growth.and(DiffGate.of(analysis, parameters).failures()) : growth;
    }

    /** A line for each failure, or one that says what held. */
    public List<String> describe(Verdict verdict) {
        if (!verdict.holds()) {
            return verdict.failures().stream()
                    .map(failure -> "gate failed: " + Text.visible(failure))
                    .toList();
        }
        Stream<String> held = Stream.concat(
                wantsZeroDiffs ? Stream.of("zero diffs") : Stream.empty(),
                limits.stream().map(limit -> "no growth over " + limit));
        return List.of("gate held: " + held.collect(joining(" and ")) + " in "
                + Text.count(verdict.methodsCompared(), "method") + ".");
    }
}
