package dev.jitlake.lab.tune.search;

import dev.jitlake.lab.tune.search.Verdict.Ending;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.jspecify.annotations.Nullable;

/**
 * The one test of a tuning: a paired t-test on the logarithms of fresh runs. A coin orders each pair, so without an
 * effect the differences are symmetric about zero, however the machine drifts and however skewed its noise is. The number
 * of pairs and the deadline are fixed before the first, and no result is looked at before the last.
 */
final class Confirmation {
    /** With fewer, a coarse metric that happens to lean one way in every pair would pass more often than 2.5%. */
    private static final int FEWEST_PAIRS = 6;

    private static final int FEWEST_IF_TIME_ALLOWS = 10;

    /** Runs vary, so not all the time that is left is planned. */
    private static final double PLANNED_SHARE = 0.93;

    /** The standard error that is worth its runs: as a share of the gain, and of the room below the slowdown's limit. */
    private static final double GAIN_PRECISION = 0.05;

    private static final double SLOWDOWN_PRECISION = 0.125;

    private final Bench bench;
    private final Evidence evidence;
    private final Reading scale;
    private final @Nullable Double maxSlowdown;

    /** @param scale any reading, to tell which way is better */
    Confirmation(Bench bench, Evidence evidence, Reading scale, @Nullable Double maxSlowdown) {
        this.bench = bench;
        this.evidence = evidence;
        this.scale = scale;
        this.maxSlowdown = maxSlowdown;
    }

    static double leastSeconds(Evidence evidence) {
        return 2 * (FEWEST_PAIRS + 1) * evidence.seconds(Candidate.DEFAULT);
    }

    Verdict withoutFinalist() {
        return untested(Ending.NO_FINALIST, Candidate.DEFAULT, affordablePairs(Candidate.DEFAULT));
    }

    Verdict judge(Candidate finalist, Random random) {
        double deadline = bench.end();
        int planned = Math.max(FEWEST_PAIRS, Math.min(affordablePairs(finalist), usefulPairs(finalist)));
        SummaryStatistics falls = new SummaryStatistics();
        SummaryStatistics slowdowns = new SummaryStatistics();
        while (falls.getN() < planned && bench.now() < deadline) {
            Map<Candidate, @Nullable Reading> pair = new HashMap<>();
            for (Candidate side : random.nextBoolean()
                    ? List.of(finalist, Candidate.DEFAULT)
                    : List.of(Candidate.DEFAULT, finalist)) {
                Trial trial = bench.run(Stage.CONFIRM, side, deadline);
                if (trial.failure() != null) {
                    return untested(Ending.FAILED, finalist, planned);
                }
                pair.put(side, trial.reading());
            }
            Reading base = pair.get(Candidate.DEFAULT);
            Reading head = pair.get(finalist);
            if (base == null || head == null) {
                break;
            }
            falls.addValue(base.loss() - head.loss());
            slowdowns.addValue(head.slowness() - base.slowness());
        }
        return falls.getN() < FEWEST_PAIRS
                ? untested(Ending.OUT_OF_TIME, finalist, (int) falls.getN())
                : tested(finalist, falls, slowdowns);
    }

    private int affordablePairs(Candidate finalist) {
        double pair = evidence.seconds(Candidate.DEFAULT) + evidence.seconds(finalist);
        return (int) Math.max(0, PLANNED_SHARE * (bench.end() - bench.now()) / pair);
    }

    private int usefulPairs(Candidate finalist) {
        double ratio = evidence.loss.pairNoise() / (GAIN_PRECISION * Math.abs(evidence.loss.change(finalist)));
        if (maxSlowdown != null) {
            double room = Math.abs(Math.log1p(maxSlowdown) - Math.max(0, evidence.slowness.change(finalist)));
            ratio = Math.max(ratio, evidence.slowness.pairNoise() / (SLOWDOWN_PRECISION * room));
        }
        return Math.max(FEWEST_IF_TIME_ALLOWS, (int) (ratio * ratio));
    }

    /** A winner must pass both tests, so neither needs a correction for the other. */
    private Verdict tested(Candidate finalist, SummaryStatistics falls, SummaryStatistics slowdowns) {
        Interval gain = Interval.of(falls).map(scale::gainOf);
        Interval slowdown = Interval.of(slowdowns).map(Math::expm1);
        Ending ending = Ending.CONFIRMED;
        if (gain.low() <= 0) {
            ending = Ending.NO_GAIN;
        } else if (maxSlowdown != null && slowdown.high() > maxSlowdown) {
            ending = Ending.MAY_BE_SLOWER;
        }
        int pairs = (int) falls.getN();
        return new Verdict(
                ending,
                finalist,
                pairs,
                gain,
                maxSlowdown == null ? null : slowdown,
                detectableGain(falls.getStandardDeviation(), pairs),
                detectableSlowdown(slowdowns.getStandardDeviation(), pairs));
    }

    private Verdict untested(Ending ending, Candidate finalist, int pairs) {
        boolean isKnown = pairs >= FEWEST_PAIRS && evidence.loss.isNoiseKnown();
        return new Verdict(
                ending,
                finalist,
                pairs,
                null,
                null,
                isKnown ? detectableGain(evidence.loss.pairNoise(), pairs) : null,
                isKnown ? detectableSlowdown(evidence.slowness.pairNoise(), pairs) : null);
    }

    private Double detectableGain(double noise, int pairs) {
        return scale.gainOf(Interval.detectable(noise, pairs));
    }

    private @Nullable Double detectableSlowdown(double noise, int pairs) {
        return maxSlowdown == null ? null : Math.expm1(Interval.detectable(noise, pairs));
    }
}
