package dev.jitlake.lab.tune.search;

import static java.util.Comparator.comparingDouble;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.apache.commons.math3.special.Erf;
import org.jspecify.annotations.Nullable;

/** Runs candidates in rounds, each once and in random order among runs of the default, and ranks them. */
final class Races {
    /** Successive halving takes about so many runs for each entrant, the default's included. */
    private static final double RUNS_PER_ENTRANT = 3;

    private static final int ENTRANTS_PER_DEFAULT_RUN = 4;

    /** In standard errors: how far behind a candidate must be to go before its turn. */
    private static final double BEYOND_DOUBT = 2.5;

    /** No more rounds are spent on a leader whose gain is known to this, or to this share of itself. */
    private static final double FINE_ENOUGH = 0.003;

    private static final double FINE_SHARE = 0.05;

    /** The share of its promise that a candidate keeps for each flag, so that of two equals the simpler leads. */
    private static final double KEPT_PER_FLAG = 0.98;

    private final Bench bench;
    private final Evidence evidence;
    private final Random random;
    private final @Nullable Double maxSlowdown;
    private final Comparator<Candidate> bestFirst = comparingDouble(candidate -> -promise(candidate));

    Races(Bench bench, Evidence evidence, Random random, @Nullable Double maxSlowdown) {
        this.bench = bench;
        this.evidence = evidence;
        this.random = random;
        this.maxSlowdown = maxSlowdown;
    }

    /**
     * Successive halving among as many of the first entrants as the time allows. Each rung has an equal share of it.
     *
     * @return the entrants that ran, the last survivor first
     */
    List<Candidate> race(Stage stage, List<Candidate> entrants, double until) {
        double runs = (until - bench.now()) / evidence.seconds(Candidate.DEFAULT);
        List<Candidate> field = entrants.stream()
                .limit(Math.max(2, (long) (runs / RUNS_PER_ENTRANT)))
                .toList();
        List<Candidate> alive = field;
        do {
            double rungs = Math.max(1, Math.ceil(Math.log((double) alive.size()) / Math.log(2)));
            double rungEnd = bench.now() + (until - bench.now()) / rungs;
            do {
                round(stage, alive);
                alive = inContention(ranked(alive));
            } while (alive.size() > 1 && !isKnownWell(alive.get(0)) && fits(alive, rungEnd));
            alive = alive.subList(0, (alive.size() + 1) / 2);
        } while (alive.size() > 1 && fits(alive, until));
        List<Candidate> order = new ArrayList<>(alive);
        ranked(field).stream().filter(other -> !order.contains(other)).forEach(order::add);
        return order;
    }

    /** Those that ran and never failed, the most promising first. */
    List<Candidate> ranked(List<Candidate> candidates) {
        return candidates.stream()
                .filter(candidate -> evidence.hasRun(candidate) && !evidence.isFailed(candidate))
                .sorted(bestFirst)
                .toList();
    }

    private List<Candidate> inContention(List<Candidate> ranked) {
        double bar = ranked.isEmpty() ? 0 : Math.max(0, promise(ranked.get(0)));
        return ranked.stream()
                .filter(candidate -> promise(candidate, BEYOND_DOUBT) >= bar)
                .toList();
    }

    boolean isKnownWell(Candidate candidate) {
        return evidence.loss.error(candidate) <= Math.max(FINE_ENOUGH, -FINE_SHARE * evidence.loss.change(candidate))
                && (maxSlowdown == null
                        || BEYOND_DOUBT * evidence.slowness.error(candidate)
                                <= Math.abs(Math.log1p(maxSlowdown) - evidence.slowness.change(candidate)));
    }

    /** Its gain, times the chance that it keeps within the slowdown. */
    double promise(Candidate candidate) {
        return promise(candidate, 0);
    }

    /** The same, if both of its figures are so many standard errors better than they seem. */
    double promise(Candidate candidate, double doubt) {
        double gain = -Math.expm1(evidence.loss.change(candidate) - doubt * evidence.loss.error(candidate));
        if (gain <= 0) {
            return gain;
        }
        double chance = 1;
        if (maxSlowdown != null) {
            // The confirmation needs room below the limit for its own interval.
            double error = Math.max(evidence.slowness.error(candidate), Double.MIN_NORMAL);
            double room = (Math.log1p(maxSlowdown) - evidence.slowness.change(candidate)) / error + doubt - 1;
            chance = Erf.erfc(-room / 2) / 2;
        }
        return gain * chance * Math.pow(KEPT_PER_FLAG, candidate.burden());
    }

    /** Whether a round of these would end in time, also if the budget has shrunk since the stage began. */
    boolean fits(List<Candidate> candidates, double until) {
        double seconds =
                withDefaults(candidates).stream().mapToDouble(evidence::seconds).sum();
        return bench.now() + seconds <= Math.min(until, deadline());
    }

    /** A slow candidate may hold a round up, but not take the time of the shortest confirmation. */
    double deadline() {
        return bench.end() - Confirmation.leastSeconds(evidence);
    }

    void round(Stage stage, List<Candidate> candidates) {
        List<Candidate> order = withDefaults(candidates);
        Collections.shuffle(order, random);
        List<Trial> round = new ArrayList<>();
        for (Candidate candidate : order) {
            double deadline = deadline();
            if (bench.now() < deadline) {
                round.add(bench.run(stage, candidate, deadline));
            }
        }
        evidence.add(round);
    }

    private static List<Candidate> withDefaults(List<Candidate> candidates) {
        List<Candidate> all = new ArrayList<>(candidates);
        all.addAll(Collections.nCopies(1 + candidates.size() / ENTRANTS_PER_DEFAULT_RUN, Candidate.DEFAULT));
        return all;
    }
}
