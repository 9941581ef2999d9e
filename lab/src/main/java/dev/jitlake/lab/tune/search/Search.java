package dev.jitlake.lab.tune.search;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Screens the proposed moves, refines the best, prunes it to the flags that matter, and has it confirmed. */
public final class Search {
    /** The first run, one round of two candidates, and the shortest confirmation with time to spare. */
    public static final int FEWEST_RUNS = 20;

    /** Shares of the time until which each stage may go on. What they leave is the confirmation's. */
    private static final double SCREEN_UNTIL = 0.28;

    private static final double REFINE_UNTIL = 0.42;
    private static final double PRUNE_UNTIL = 0.6;

    /** The factor between a limit and its neighbours. */
    private static final double STEP = 1.5;

    /** A flag must add so many standard errors to the gain, or else this share of it, to be kept. */
    private static final double DOUBT = 2;

    private static final double MOST_LOST_BY_PRUNING = 0.3;

    private final Bench bench;
    private final Space space;
    private final Evidence evidence;
    private final Races races;
    private final double start;

    private Search(Bench bench, Trial first, Space space, Random random, @Nullable Double maxSlowdown) {
        this.bench = bench;
        this.space = space;
        evidence = new Evidence(first.seconds());
        races = new Races(bench, evidence, random, maxSlowdown);
        start = bench.now();
    }

    /**
     * Spends the bench's time, or less once the answer is clear.
     *
     * @param first the default's first run
     * @param maxSlowdown as a fraction; null if the goal is speed
     */
    public static Verdict run(Bench bench, Trial first, Space space, @Nullable Double maxSlowdown, long seed) {
        Random random = new Random(seed);
        Search search = new Search(bench, first, space, random, maxSlowdown);
        Optional<Candidate> finalist = search.finalist();
        if (finalist.isEmpty()) {
            search.learnNoise();
        }
        Confirmation confirmation =
                new Confirmation(bench, search.evidence, Objects.requireNonNull(first.reading()), maxSlowdown);
        return finalist.isPresent() ? confirmation.judge(finalist.get(), random) : confirmation.withoutFinalist();
    }

    private Optional<Candidate> finalist() {
        List<Candidate> screened = screen();
        Optional<Candidate> leader = leaderOf(screened);
        while (leader.isPresent()) {
            List<Candidate> entrants = withNeighbours(leader.get(), screened);
            if (entrants.size() < 2 || !races.fits(entrants.subList(0, 2), until(REFINE_UNTIL))) {
                break;
            }
            // Some time is kept for the neighbours of a new leader.
            double raceEnd = until(REFINE_UNTIL) - (until(REFINE_UNTIL) - bench.now()) / 3;
            List<Candidate> order = races.race(Stage.REFINE, entrants, raceEnd);
            Optional<Candidate> next = leaderOf(order).or(() -> leaderOf(races.ranked(screened)));
            if (next.equals(leader)) {
                break;
            }
            leader = next;
        }
        return leader.flatMap(best -> pruned(best, screened));
    }

    /**
     * Races the moves. If that leaves time, since runs were quick or the result clear, its leader meets the next ones.
     * While there is no leader, the later stages have nothing to work on, and their time goes to this one.
     */
    private List<Candidate> screen() {
        List<Candidate> order = races.race(Stage.SCREEN, space.moves(), until(SCREEN_UNTIL));
        while (true) {
            Optional<Candidate> leader = leaderOf(order);
            List<Candidate> untried = space.moves().stream()
                    .filter(move -> !evidence.hasRun(move) && !evidence.isFailed(move))
                    .toList();
            List<Candidate> entrants =
                    Stream.concat(leader.stream(), untried.stream()).toList();
            double end = until(leader.isPresent() ? SCREEN_UNTIL : PRUNE_UNTIL);
            if (untried.isEmpty() || !races.fits(entrants.stream().limit(2).toList(), end)) {
                return order;
            }
            List<Candidate> next = races.race(Stage.SCREEN, entrants, end);
            order = Stream.concat(next.stream(), races.ranked(order).stream())
                    .distinct()
                    .toList();
        }
    }

    /** Without a confirmation, it takes a few repeated runs to say what one could have detected. */
    private void learnNoise() {
        while (!evidence.loss.isNoiseKnown() && races.fits(List.of(), until(1))) {
            races.round(Stage.SCREEN, List.of());
        }
    }

    private double until(double share) {
        return Math.min(start + share * (bench.end() - start), races.deadline());
    }

    private Optional<Candidate> leaderOf(List<Candidate> order) {
        return order.stream().filter(candidate -> races.promise(candidate) > 0).findFirst();
    }

    /** The leader, then what has not run of: it with each good move, with a limit a step away, and with other moves. */
    private List<Candidate> withNeighbours(Candidate leader, List<Candidate> screened) {
        Set<Candidate> entrants = new LinkedHashSet<>();
        screened.stream().filter(move -> races.promise(move) > 0).forEach(move -> entrants.add(leader.with(move)));
        leader.flags().forEach((flag, value) -> {
            Long recorded = space.limits().get(flag);
            for (long near : List.of(Math.round(value / STEP), Math.round(value * STEP))) {
                if (recorded != null && Long.compare(near, recorded) == value.compareTo(recorded)) {
                    entrants.add(leader.with(Candidate.of(flag, near)));
                }
            }
        });
        space.moves().stream().filter(move -> !evidence.hasRun(move)).forEach(move -> entrants.add(leader.with(move)));
        entrants.removeIf(candidate -> evidence.hasRun(candidate) || evidence.isFailed(candidate));
        return Stream.concat(Stream.of(leader), entrants.stream()).toList();
    }

    /** Takes a simpler candidate for the leader, again and again, while one does as well. */
    private Optional<Candidate> pruned(Candidate leader, List<Candidate> screened) {
        List<Candidate> simpler = simplerThan(leader, screened);
        List<Candidate> entrants =
                Stream.concat(Stream.of(leader), simpler.stream()).toList();
        if (!simpler.isEmpty() && races.fits(entrants, until(PRUNE_UNTIL))) {
            double stepEnd = bench.now() + (until(PRUNE_UNTIL) - bench.now()) / Math.min(2, leader.burden() - 1);
            do {
                races.round(Stage.PRUNE, entrants);
            } while (entrants.stream().noneMatch(evidence::isFailed)
                    && !entrants.stream().allMatch(races::isKnownWell)
                    && races.fits(entrants, stepEnd));
        }
        Optional<Candidate> next = leaderOf(races.ranked(simpler))
                .filter(candidate -> evidence.isFailed(leader) || doesAsWell(candidate, leader));
        return next.isPresent() ? pruned(next.get(), screened) : leaderOf(races.ranked(List.of(leader)));
    }

    /** The leader without each flag, and the best move that is simpler. */
    private List<Candidate> simplerThan(Candidate leader, List<Candidate> screened) {
        Set<Candidate> simpler = new LinkedHashSet<>();
        leader.flags().keySet().forEach(flag -> simpler.add(leader.without(flag)));
        leaderOf(races.ranked(screened).stream()
                        .filter(move -> move.burden() < leader.burden())
                        .toList())
                .ifPresent(simpler::add);
        simpler.removeIf(candidate -> candidate.isDefault() || evidence.isFailed(candidate));
        return new ArrayList<>(simpler);
    }

    private boolean doesAsWell(Candidate simpler, Candidate leader) {
        double promise = races.promise(leader);
        double noise = Math.min(races.promise(simpler, DOUBT) - races.promise(simpler), MOST_LOST_BY_PRUNING * promise);
        return races.promise(simpler) + noise >= promise;
    }
}
