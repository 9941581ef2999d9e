package dev.jitlake.ingest.jmh;

import dev.jitlake.ingest.Fixtures;
import dev.jitlake.ingest.NeedsSamples;
import dev.jitlake.ingest.TestLake;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Other projects' result files. The expected figures are JMH's own, or were counted with Python. */
@NeedsSamples
class JmhSamplesIT {
    @ParameterizedTest
    @CsvSource({
        "jmh-1.22-single-shot.json, 12|0|12|ss, 2|ns/op|false, 7.97496e6",
        "jmh-1.36-sample-histogram.json, 2|8|0|sample thrpt, 15|ops/s|true, 6.16872e8",
        "jmh-1.21-gc.json.gz, 230|859|0|thrpt, 15|ops/ms|true, 91391.8",
        "jmh-unversioned.json.gz, 196|0|0|avgt, 5|ns/op|false, 21.4317"
    })
    void everyRecomputedScoreAndErrorIsThatOfJmh(
            String name, String counts, String first, double mean, @TempDir Path folder) throws IOException {
        JmhTest.assertScoresOfJmh(
                new TestLake(folder), Fixtures.SAMPLES.resolve("benchmarks").resolve(name), counts, first, mean);
    }
}
