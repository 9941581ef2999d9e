package dev.jitlake.lab.tune.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.jitlake.lab.tune.search.Verdict.Ending;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The whole search and confirmation on synthetic programs of one second, whose true gains are known. */
class SearchTest {
    private static final int RESUMED_AT = 30;
    private static final List<String> FLAGS = List.of("A", "B", "C", "D", "E", "F");
    private static final Space SPACE = new Space(
            Stream.concat(
                            Stream.of(new Candidate(Map.of("A", 20L, "B", 20L, "C", 20L))),
                            Stream.of(50, 20).flatMap(value -> FLAGS.stream().map(flag -> Candidate.of(flag, value))))
                    .toList(),
            Map.of("A", 100L, "B", 100L, "C", 100L, "D", 100L, "E", 100L, "F", 100L));

    /** A machine that drifts, wanders and stalls: its noise is skewed, and neighbouring runs are alike. */
    private static final class Machine implements Bench {
        final List<Trial> trials = new ArrayList<>();
        final Random random;
        double budget;
        double laterBudget;
        ToDoubleFunction<Candidate> time = candidate -> 1;

        @Nullable
        ToDoubleFunction<Candidate> cost;

        Predicate<Trial> fails = trial -> false;
        double now;
        double wander;

        Machine(int seed, double budget) {
            random = new Random(new Random(seed).nextLong());
            this.budget = budget;
            laterBudget = budget;
        }

        @Override
        public Trial run(Stage stage, Candidate candidate, double deadline) {
            wander = 0.9 * wander + 0.01 * random.nextGaussian();
            double load = Math.exp(0.2 * now / budget + wander);
            double seconds = time.applyAsDouble(candidate) * load * noise();
            Reading reading = new Reading(
                    seconds, "s", false, cost == null ? null : cost.applyAsDouble(candidate) * load * noise());
            Trial trial = new Trial(stage, candidate, seconds, reading, null);
            if (now + seconds > deadline) {
                trial = new Trial(stage, candidate, Math.max(0, deadline - now), null, null);
            } else if (fails.test(trial)) {
                trial = new Trial(stage, candidate, seconds, null, "exited with status 1");
            }
            now += trial.seconds();
            trials.add(trial);
            budget = trials.size() == RESUMED_AT ? laterBudget : budget;
            return trial;
        }

        private double noise() {
            return 1 + 0.02 * random.nextExponential() + (random.nextInt(30) == 0 ? 0.2 * random.nextExponential() : 0);
        }

        @Override
        public double now() {
            return now;
        }

        @Override
        public double end() {
            return budget;
        }

        Verdict tune() {
            Trial first = run(Stage.START, Candidate.DEFAULT, budget);
            Verdict verdict = Search.run(this, first, SPACE, cost == null ? null : 0.01, random.nextLong());
            assertThat(now).isLessThanOrEqualTo(budget + 1e-9);
            return verdict;
        }
    }

    private static List<Verdict> tunings(
            int count, double budget, ToDoubleFunction<Candidate> time, @Nullable ToDoubleFunction<Candidate> cost) {
        return IntStream.range(0, count)
                .mapToObj(seed -> {
                    Machine machine = new Machine(seed, budget);
                    machine.time = time;
                    machine.cost = cost;
                    return machine.tune();
                })
                .toList();
    }

    private static double share(List<Verdict> verdicts, Predicate<Verdict> test) {
        return verdicts.stream().filter(test).count() / (double) verdicts.size();
    }

    private static boolean sets(Candidate candidate, String flag) {
        return candidate.flags().containsKey(flag);
    }

    @Test
    void aProgramThatNoFlagAffectsSeldomShowsAGain() {
        // The rate should be at most 2.5%.
        assertThat(share(tunings(1000, 40, candidate -> 1, null), Verdict::isConfirmed))
                .isBetween(0.002, 0.04);
        assertThat(share(tunings(200, 300, candidate -> 1, null), Verdict::isConfirmed))
                .isLessThan(0.06);
    }

    @Test
    void theIntervalHoldsTheTrueGainThoughTheWinnerWasChosenByLuck() {
        ToDoubleFunction<Candidate> time = candidate -> candidate.isDefault() ? 1 : 0.97;
        List<Verdict> judged = tunings(400, 60, time, null).stream()
                .filter(verdict -> verdict.gain() != null)
                .toList();
        assertThat(judged).hasSizeGreaterThan(380);
        assertThat(share(
                        judged,
                        verdict -> verdict.gain().low() < 0.03 && verdict.gain().high() > 0.03))
                .isBetween(0.92, 0.99);
        assertThat(judged.stream()
                        .mapToDouble(verdict -> verdict.gain().value())
                        .average()
                        .orElseThrow())
                .isCloseTo(0.03, within(0.003));
    }

    @Test
    void oneMinuteFindsAWinAndKeepsOnlyItsFlag() {
        List<Verdict> verdicts = tunings(100, 60, candidate -> sets(candidate, "B") ? 0.8 : 1, null);
        assertThat(share(verdicts, verdict -> sets(verdict.winner(), "B"))).isGreaterThan(0.95);
        assertThat(share(verdicts, verdict -> verdict.winner().flags().size() == 1))
                .isGreaterThan(0.8);
    }

    @Test
    void halfAnHourAddsUpSmallGainsAndLeavesTheProposedValues() {
        // D is best at 13, which no move has.
        ToDoubleFunction<Candidate> time = candidate -> (sets(candidate, "E") ? 0.97 : 1)
                * (1 - 0.08 * Math.exp(-Math.abs(Math.log(candidate.flags().getOrDefault("D", 100L) / 13.0))));
        List<Verdict> verdicts = tunings(20, 1800, time, null);
        assertThat(share(verdicts, verdict -> sets(verdict.winner(), "E") && sets(verdict.winner(), "D")))
                .isGreaterThan(0.85);
        assertThat(share(verdicts, verdict -> verdict.winner().flags().getOrDefault("D", 100L) < 20))
                .isGreaterThan(0.7);
        assertThat(share(verdicts, verdict -> verdict.winner().flags().size() == 2))
                .isGreaterThan(0.7);
    }

    @Test
    void aCostGoalPrefersTheSavingThatKeepsTheSpeed() {
        List<Verdict> verdicts = tunings(
                50,
                300,
                candidate -> (sets(candidate, "A") ? 1.06 : 1) * (sets(candidate, "C") ? 0.99 : 1),
                candidate -> (sets(candidate, "A") ? 0.7 : 1) * (sets(candidate, "C") ? 0.88 : 1));
        assertThat(verdicts).noneMatch(verdict -> sets(verdict.winner(), "A"));
        assertThat(share(verdicts, verdict -> sets(verdict.winner(), "C"))).isGreaterThan(0.5);
    }

    @Test
    void aSlowdownJustAboveTheLimitSeldomPasses() {
        List<Verdict> verdicts = tunings(
                300,
                100,
                candidate -> candidate.isDefault() ? 1 : 1.0101,
                candidate -> candidate.isDefault() ? 1 : 0.7);
        assertThat(share(verdicts, Verdict::isConfirmed)).isLessThan(0.05);
        assertThat(share(verdicts, verdict -> verdict.ending() == Ending.MAY_BE_SLOWER))
                .isGreaterThan(0.9);
    }

    @Test
    void aCandidateThatFailsEvenOnceIsNeverChosen() {
        for (Stage stage : List.of(Stage.SCREEN, Stage.REFINE, Stage.PRUNE, Stage.CONFIRM)) {
            Machine machine = new Machine(stage.ordinal(), 200);
            machine.time = candidate -> (sets(candidate, "A") ? 0.5 : 1) * (sets(candidate, "B") ? 0.8 : 1);
            machine.fails = trial -> trial.stage() == stage && sets(trial.candidate(), "A");
            Verdict verdict = machine.tune();
            assertThat(machine.trials)
                    .filteredOn(trial -> trial.failure() != null)
                    .isNotEmpty()
                    .noneMatch(trial -> trial.candidate().equals(verdict.winner()));
            assertThat(verdict.ending()).isEqualTo(stage == Stage.CONFIRM ? Ending.FAILED : Ending.CONFIRMED);
        }
    }

    @Test
    void aVerySlowCandidateDoesNotBreakTheBudget() {
        assertThat(tunings(20, 25, candidate -> sets(candidate, "A") ? 30 : 1, null))
                .noneMatch(verdict -> sets(verdict.finalist(), "A"));
    }

    @Test
    @Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aBudgetThatShrinksInTheMiddleOfARaceIsKept() {
        for (int later = 40; later < 100; later++) {
            Machine machine = new Machine(later, 1800);
            machine.laterBudget = later;
            machine.tune();
            assertThat(machine.now).isLessThan(later + 1e-9);
        }
    }

    @Test
    void theIntervalIsStudents() {
        // Mean 3.5, deviation 1.8708, and t(0.975, 5) = 2.5706 from a printed table.
        SummaryStatistics differences = new SummaryStatistics();
        IntStream.rangeClosed(1, 6).forEach(differences::addValue);
        assertThat(Interval.of(differences).low()).isCloseTo(3.5 - 2.5706 * 1.8708 / Math.sqrt(6), within(1e-3));
    }

    @Test
    void aGainIsPositiveWhicheverWayIsBetter() {
        Reading rate = new Reading(100, "ops/s", true, null);
        assertThat(rate.gainOf(rate.loss() - new Reading(150, "ops/s", true, null).loss()))
                .isCloseTo(0.5, within(1e-9));
        Reading size = rate.withCost(200);
        assertThat(size.gainOf(size.loss() - rate.withCost(150).loss())).isCloseTo(0.25, within(1e-9));
    }
}
