package dev.jitlake.jobs.trend;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The rule for a step, on synthetic figures. */
class StepsTest {
    private static List<Integer> stepsOf(double... figures) {
        Steps steps = new Steps(0.01);
        return IntStream.range(0, figures.length)
                .filter(i -> steps.isStep(figures[i], 0))
                .boxed()
                .toList();
    }

    @Test
    void aLastingRegressionFlagsItsOwnNightAndItsCureAnother() {
        assertThat(stepsOf(100, 101, 99, 100, 130, 131, 129, 130)).containsExactly(4);
        assertThat(stepsOf(100, 100, 100, 110, 110, 100, 100)).containsExactly(3, 5);
    }

    @Test
    void aShiftThatWasNotFlaggedOnItsNightIsNotFlaggedLater() {
        assertThat(stepsOf(100, 150, 150, 150, 150, 150, 150)).isEmpty();
        assertThat(stepsOf(100, 103, 100, 120, 120, 120, 120, 120, 120, 120)).isEmpty();
    }

    @Test
    void aConstantHistoryDoesNotMakeEveryByteAStep() {
        assertThat(stepsOf(1000, 1000, 1030)).isEmpty();
        assertThat(stepsOf(1000, 1000, 1000, 1000, 1000, 1000, 1008)).isEmpty();
        assertThat(stepsOf(1000, 1000, 1000, 1000, 1000, 1000, 1012)).containsExactly(6);
        assertThat(stepsOf(0, 0, 0, 0, 500)).containsExactly(4);
    }

    @Test
    void aFigureThatKeepsFlickeringBecomesNoise() {
        assertThat(stepsOf(100, 100, 100, 110, 100, 110, 100, 110, 100, 110, 100, 110))
                .hasSize(5)
                .allMatch(night -> night < 8);
    }

    @Test
    void noiseAloneSeldomStepsAndALargeShiftMostlyDoes() {
        Random random = new Random(1);
        int alarms = 0;
        int found = 0;
        for (int series = 0; series < 1000; series++) {
            double[] figures = IntStream.range(0, 14)
                    .mapToDouble(i -> Math.exp(0.03 * random.nextGaussian()))
                    .toArray();
            alarms += stepsOf(figures).size();
            IntStream.range(7, 14).forEach(i -> figures[i] *= 1.4);
            found += stepsOf(figures).contains(7) ? 1 : 0;
        }
        assertThat(alarms)
                .as("under the rule's 0.5 percent of 12,000 judged nights")
                .isLessThan(60);
        assertThat(found).isGreaterThan(850);
    }
}
