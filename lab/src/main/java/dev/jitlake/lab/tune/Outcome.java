package dev.jitlake.lab.tune;

import dev.jitlake.lab.tune.program.Program;
import dev.jitlake.lab.tune.search.Candidate;
import dev.jitlake.lab.tune.search.Reading;
import dev.jitlake.lab.tune.search.Space;
import dev.jitlake.lab.tune.search.Trial;
import dev.jitlake.lab.tune.search.Verdict;
import dev.jitlake.lab.tune.survey.Site;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that a finished tuning tells.
 *
 * @param sites null if the winner could not be recorded
 * @param seconds of the budget that it took
 */
record Outcome(
        TuneOptions options,
        Program program,
        Space space,
        Verdict verdict,
        List<Trial> trials,
        @Nullable List<Site> sites,
        double seconds) {
    String target() {
        return program.workload().labels().getOrDefault("target", "");
    }

    /** The default's first, which tells the unit of speed and which way is better. Null if the budget ended it. */
    @Nullable
    Reading first() {
        return trials.get(0).reading();
    }

    /** What the goal improves. */
    String measure() {
        return switch (options.goal()) {
            case SPEED -> program.speedName();
            case JIT_TIME -> "JIT time";
            case CODE_SIZE -> "code size";
        };
    }

    boolean isHigherBetter() {
        Reading first = first();
        return first != null && first.cost() == null && first.isHigherBetter();
    }

    /** Each candidate that failed, with the cause. */
    Map<Candidate, String> failures() {
        Map<Candidate, String> failures = new LinkedHashMap<>();
        for (Trial trial : trials) {
            if (trial.failure() != null) {
                failures.put(trial.candidate(), trial.failure());
            }
        }
        return failures;
    }
}
