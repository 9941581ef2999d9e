package dev.jitlake.ingest.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.jitlake.schemas.BenchmarkRow;
import dev.jitlake.schemas.IterationRow;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Synthetic samples, small enough to work out on paper. */
class BenchmarkCaseTest {
    @Test
    void theErrorIsHalfOfStudentsInterval() {
        Statistics statistics = Statistics.of(new double[] {5, 1, 4, 2, 3});
        assertThat(statistics.mean()).isEqualTo(3);
        assertThat(statistics.median()).isEqualTo(3);
        assertThat(statistics.stddev()).isCloseTo(Math.sqrt(2.5), within(1e-12));
        // Tables give t(0.9995, 4) as 8.610.
        assertThat(statistics.error()).isCloseTo(8.610 * Math.sqrt(0.5), within(1e-3));
    }

    @Test
    void tooFewValuesHaveNoSpread() {
        assertThat(Statistics.of(new double[] {7})).isEqualTo(new Statistics(1, 7, 7, null, null));
        assertThat(Statistics.of(new double[] {7, 9})).isEqualTo(new Statistics(2, 8, 8, Math.sqrt(2), null));
    }

    @Test
    void aCountStandsForRepeats() {
        Statistics counted = Statistics.of(new double[] {10, 1, 4}, new double[] {1, 3, 2});
        assertThat(counted.n()).isEqualTo(6);
        assertThat(counted.mean()).isCloseTo(3.5, within(1e-12));
        assertThat(counted.median()).isEqualTo(2.5);
        assertThat(counted.stddev()).isCloseTo(Math.sqrt(61.5 / 5), within(1e-12));
    }

    @Test
    void twoEqualPeaksScoreFourAndWarnFromFifteenValues() {
        BenchmarkRow many = written(1000, twoPeaks(16));
        assertThat(many.mvalue).isEqualTo(4);
        assertThat(many.warnings).isEqualTo("several modes (MValue 4.00)");
        assertThat(written(1000, twoPeaks(14)).warnings).isNull();
        assertThat(written(1000, 5, 5, 5).mvalue).isEqualTo(2);
    }

    @Test
    void shortIterationsWarnOnlyWithOneOperationEach() {
        assertThat(written(1, 99e6, 120e6, 130e6).warnings)
                .isEqualTo("one operation per iteration, and iterations too short (99.0000 ms)");
        assertThat(written(1, 100e6, 120e6, 130e6).warnings).isNull();
        assertThat(written(2, 9e6, 12e6, 13e6).warnings).isNull();
    }

    private static double[] twoPeaks(int n) {
        return IntStream.range(0, n).mapToDouble(i -> i % 2 == 0 ? 100 : 900).toArray();
    }

    private static BenchmarkRow written(long operations, double... values) {
        BenchmarkRow row = new BenchmarkRow(1, "Synthetic.case", Map.of());
        BenchmarkCase benchmark = new BenchmarkCase(row);
        for (int i = 0; i < values.length; i++) {
            IterationRow iteration = benchmark.add(i + 1, values[i]);
            iteration.operations = operations;
            iteration.elapsedNs = values[i] * operations;
        }
        benchmark.write(unused -> {}, Modality.CURRENT);
        return row;
    }
}
