package dev.jitlake.ingest.dotnet.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.Fixtures;
import dev.jitlake.ingest.NeedsSamples;
import dev.jitlake.ingest.TestLake;
import dev.jitlake.ingest.dotnet.WithLake;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Large texts and other projects' research files, against figures that were counted with Python's CSV reader. */
@NeedsSamples
class TextSamplesIT extends WithLake {
    private static final Path SAMPLES = Fixtures.SAMPLES.resolve("dotnet");

    @Test
    void theTextsOfABulkRunOutlastItsTrace(@TempDir Path elsewhere) {
        Path log = SAMPLES.resolve("bulk-json-net10.jittime.csv.gz");
        Path summary = SAMPLES.resolve("bulk-json-net10.summary.txt.gz");
        lake.ingest(log, summary);
        TestLake traced = new TestLake(elsewhere);
        traced.ingest(log, summary, SAMPLES.resolve("bulk-json-net10.nettrace.gz"));

        assertThat(lake.row(RealTextIT.TOTALS)).isEqualTo("3921|271886|30507|752124");
        assertThat(lake.row("SELECT count(tier) FROM compilations")).isEqualTo("3921");
        assertThat(traced.row(
                        "SELECT count(*), sum(inline_count), sum(code_bytes) FROM compilations WHERE status = 'ok'"))
                .isEqualTo("3909|30439|749983");
        assertThat(traced.row("SELECT count(DISTINCT compile_id) FROM phases")).isEqualTo("3909");
        assertThat(traced.row("SELECT message FROM files WHERE format = 'jit-time-csv'"))
                .contains("for 12 rows");
    }

    @ParameterizedTest
    @CsvSource({"v12-a15, 6126|52|109530|90769, 72", "v3-a13, 3240|17|53130|-10735, 68"})
    void aResearchFileIsADatasetOfMeasuredInlines(String version, String totals, String features) {
        lake.ingest(SAMPLES.resolve("public/all-benchmark-" + version + ".csv.gz"));

        assertThat(
                        lake.row(
                                "SELECT count(*), count(DISTINCT benchmark), sum(il_bytes), sum(size_delta_bytes) FROM inline_trials"))
                .isEqualTo(totals);
        // Twelve of the 84 and the 80 columns have a column of their own.
        assertThat(lake.row("SELECT DISTINCT cardinality(features) FROM inline_trials"))
                .isEqualTo(features);
        assertThat(lake.row("SELECT kind, complete, (SELECT count(*) FROM compilations) FROM runs"))
                .isEqualTo("dataset|true|0");
    }
}
