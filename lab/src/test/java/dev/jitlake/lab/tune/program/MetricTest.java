package dev.jitlake.lab.tune.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.jitlake.lab.tune.search.Reading;
import dev.jitlake.schemas.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Speeds from synthetic outputs. */
class MetricTest {
    @TempDir
    Path folder;

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("output"), text.replace("\\n", "\r\n"));
    }

    private Reading read(String pattern, String output) throws IOException, RunFailure {
        return new Metric(Pattern.compile(pattern), null).in(file(output));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            took (\\S+) ms | took 9 ms\\ntook 7.5 ms\\ndone                 | 7.5
            p99: \\d+      | p99: 120                                       | 120
            took (.*) ms   | took 1,234.5 ms                                | 1234.5
            took (.*) ms   | took 12,5 ms                                   | 12.5
            took (.*) ms   | took 1.5e-3 ms                                 | 0.0015
            (\\S+) B$      | 0.0 B                                          | 0.05
            \\d+           | 42\\nPicked up _JAVA_OPTIONS: -XX:FreqInlineSize=9 | 42
            """)
    void theLastMatchHoldsTheNumber(String pattern, String output, double expected) throws Exception {
        assertThat(read(pattern, output)).isEqualTo(new Reading(expected, "", false, null));
    }

    @ParameterizedTest
    @CsvSource({"nothing, no line", "took NaN, no number", "took -3, negative"})
    void aRunWithoutAUsableNumberFails(String output, String message) {
        assertThatThrownBy(() -> read("took (.*)", output))
                .isInstanceOf(RunFailure.class)
                .hasMessageContaining(message);
    }

    @Test
    void aRateNeedsItsDirection() throws Exception {
        assertThatThrownBy(() -> read("\\d+", "800 ops/s")).isInstanceOf(UsageException.class);
        assertThat(new Metric(Pattern.compile("\\d+"), Metric.Better.HIGHER).in(file("800 ops/s")))
                .isEqualTo(new Reading(800, "", true, null));
    }

    @Test
    void aRateElsewhereInTheLineIsAnotherNumbers() throws Exception {
        for (String line : new String[] {"time: 8 ms, 5 ops/s", "score 3 time: 8", "helpers time: 8 ms fps: 3"}) {
            assertThat(read("time: (\\d+)", line).speed()).isEqualTo(8);
        }
        for (String line : new String[] {"time: 3, Score: 8", "ops_per_sec=8", "8 rows per second"}) {
            assertThatThrownBy(() -> read("\\d+", line)).isInstanceOf(UsageException.class);
        }
    }

    @Test
    void jmhCasesOfOppositeDirectionsCountAlike() throws Exception {
        String cases = """
                [{"mode": "thrpt", "primaryMetric": {"score": 4, "scoreError": "NaN", "scoreUnit": "ops/s"}},
                 {"mode": "%s", "primaryMetric": {"score": 16, "scoreUnit": "ops/s"}}]""";
        Reading rates = JmhScore.in(file(cases.replace("%s", "thrpt")));
        assertThat(rates.speed()).isCloseTo(8, within(1e-9));
        assertThat(rates.isHigherBetter()).isTrue();
        Reading mixed = JmhScore.in(file(cases.replace("%s", "avgt")));
        assertThat(mixed.speed()).isCloseTo(2, within(1e-9));
        assertThat(mixed.isHigherBetter()).isFalse();
        assertThatThrownBy(() -> JmhScore.in(file("[\n]"))).isInstanceOf(RunFailure.class);
    }
}
