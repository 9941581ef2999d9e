package dev.jitlake.lab.tune.survey;

import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.lab.frozen.LiveFlags;
import dev.jitlake.lab.tune.program.Dial;
import dev.jitlake.lab.tune.program.HotSpotProgram;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Sharpens the guesses at HotSpot's cuts, where that is cheaper than running the program under each. */
final class Screening {
    /** What a race spends on an entrant. */
    private static final double RUNS_PER_CUT = 3;

    private static final double RUNS_PER_WARM_UP = 3;
    private static final int FEWEST_PASSES = 3;

    private final long start;
    private final double spareSeconds;
    private final double runSeconds;

    /** @param start of the survey, in {@link System#nanoTime} */
    Screening(long start, double spareSeconds, double runSeconds) {
        this.start = start;
        this.spareSeconds = spareSeconds;
        this.runSeconds = runSeconds;
    }

    List<Cut> apply(List<Cut> cuts, Analysis analysis, HotSpotProgram program)
            throws IOException, InterruptedException {
        // Until one has been timed, a prediction is taken to cost as much as the lake did.
        double predictionSeconds = elapsed() - runSeconds;
        Map<Cut, Double> savings = new HashMap<>(frozen(cuts, program));
        for (Cut cut : cuts) {
            if (elapsed() + predictionSeconds > spareSeconds) {
                break;
            } else if (!savings.containsKey(cut) && cut.dial().kind() != Dial.Kind.OTHER) {
                double before = elapsed();
                savings.put(cut, whatIf(cut, analysis));
                predictionSeconds = elapsed() - before;
                if (predictionSeconds > RUNS_PER_CUT * runSeconds) {
                    break;
                }
            }
        }
        return Cut.worthTrying(cuts.stream()
                .map(cut -> cut.saving(savings.getOrDefault(cut, cut.saving())))
                .toList());
    }

    private double elapsed() {
        return (System.nanoTime() - start) / 1e9;
    }

    /** A pass takes C2's time, so it pays for a program that runs for longer than it compiles. */
    private Map<Cut, Double> frozen(List<Cut> cuts, HotSpotProgram program) throws IOException, InterruptedException {
        List<Cut> live = cuts.stream()
                .filter(cut -> LiveFlags.has(cut.dial().flag()) && cut.compilerSeconds() < runSeconds)
                .toList();
        if (live.isEmpty()) {
            return Map.of();
        }
        double passes = (spareSeconds - elapsed() - RUNS_PER_WARM_UP * runSeconds)
                / live.get(0).compilerSeconds();
        return passes < FEWEST_PASSES
                ? Map.of()
                : FrozenSavings.of(
                        program, live.stream().limit((long) passes - 1).toList());
    }

    /** Replays the inliner's rules, which knows a hot site from a cold one, and what goes with a callee. */
    private static double whatIf(Cut cut, Analysis analysis) {
        Map<String, String> change =
                Map.of("flag", cut.dial().flag(), "value", Long.toString(cut.value()), "unvalidated", "show");
        double observed = 0;
        double predicted = 0;
        for (Line row : Queries.builtIn(analysis, "what-if", change)) {
            if (row.has("observed_code_bytes") && row.has("predicted_code_bytes")) {
                observed += row.number("observed_code_bytes");
                predicted += row.number("predicted_code_bytes");
            }
        }
        return observed > 0 ? 1 - predicted / observed : cut.saving();
    }
}
