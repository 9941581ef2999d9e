package dev.jitlake.lab.tune.search;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/**
 * What the search has seen, on a log scale. A run counts against the default's runs of its own round, which takes the
 * machine's drift out. These figures choose a candidate and flatter it, so none is reported as its gain.
 */
final class Evidence {
    /** Assumed until a few runs have been repeated. */
    private static final double UNKNOWN_NOISE = 0.1;

    private static final int FEWEST_REPEATS = 3;

    /** A normal deviation over the mean distance between two draws. */
    private static final double DEVIATION_PER_DISTANCE = Math.sqrt(Math.PI) / 2;

    private static final int RECENT_RUNS = 10;

    final Measure loss = new Measure(Reading::loss);
    final Measure slowness = new Measure(Reading::slowness);

    private final double firstSeconds;
    private final Map<Candidate, List<Double>> seconds = new HashMap<>();
    private final Set<Candidate> failed = new HashSet<>();

    /** One of a reading's two figures. */
    static final class Measure {
        private final ToDoubleFunction<Reading> figure;
        private final Map<Candidate, SummaryStatistics> changes = new HashMap<>();
        private final Map<Candidate, Double> latest = new HashMap<>();
        private final SummaryStatistics distances = new SummaryStatistics();

        private Measure(ToDoubleFunction<Reading> figure) {
            this.figure = figure;
        }

        private void add(List<Trial> round) {
            SummaryStatistics baseline = new SummaryStatistics();
            Map<Candidate, Double> values = new HashMap<>();
            for (Trial trial : round) {
                if (trial.reading() != null) {
                    double value = figure.applyAsDouble(trial.reading());
                    Double before = latest.put(trial.candidate(), value);
                    if (before != null) {
                        distances.addValue(Math.abs(value - before));
                    }
                    if (trial.candidate().isDefault()) {
                        baseline.addValue(value);
                    } else {
                        values.put(trial.candidate(), value);
                    }
                }
            }
            if (baseline.getN() > 0) {
                values.forEach((candidate, value) -> changes.computeIfAbsent(candidate, key -> new SummaryStatistics())
                        .addValue(value - baseline.getMean()));
            }
        }

        /** The mean difference from the default; 0 for a candidate that has not run. */
        double change(Candidate candidate) {
            SummaryStatistics seen = changes.get(candidate);
            return seen == null ? 0 : seen.getMean();
        }

        /** The standard deviation of the difference between two runs, from successive runs of one candidate. */
        double pairNoise() {
            return Math.sqrt(2) * (isNoiseKnown() ? distances.getMean() * DEVIATION_PER_DISTANCE : UNKNOWN_NOISE);
        }

        boolean isNoiseKnown() {
            return distances.getN() >= FEWEST_REPEATS;
        }

        /** The standard error of {@link #change}. */
        double error(Candidate candidate) {
            SummaryStatistics seen = changes.get(candidate);
            return pairNoise() / Math.sqrt(seen == null ? 1 : (double) seen.getN());
        }
    }

    Evidence(double firstSeconds) {
        this.firstSeconds = firstSeconds;
    }

    void add(List<Trial> round) {
        loss.add(round);
        slowness.add(round);
        for (Trial trial : round) {
            if (trial.failure() != null) {
                failed.add(trial.candidate());
            } else if (trial.reading() != null) {
                seconds.computeIfAbsent(trial.candidate(), key -> new ArrayList<>())
                        .add(trial.seconds());
            }
        }
    }

    boolean hasRun(Candidate candidate) {
        return loss.changes.containsKey(candidate);
    }

    /** True also of one that has all the flags of a candidate that failed. */
    boolean isFailed(Candidate candidate) {
        return failed.stream()
                .anyMatch(known ->
                        candidate.flags().entrySet().containsAll(known.flags().entrySet()));
    }

    /** How long its next run should take. The program's very first, on a cold cache, counts only while it is alone. */
    double seconds(Candidate candidate) {
        List<Double> runs = seconds.getOrDefault(candidate, seconds.getOrDefault(Candidate.DEFAULT, List.of()));
        return runs.subList(Math.max(0, runs.size() - RECENT_RUNS), runs.size()).stream()
                .mapToDouble(Double::doubleValue)
                .average()
                .orElse(firstSeconds);
    }
}
