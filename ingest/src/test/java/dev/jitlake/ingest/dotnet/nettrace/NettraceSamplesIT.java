package dev.jitlake.ingest.dotnet.nettrace;

import static dev.jitlake.ingest.dotnet.nettrace.CountedFiguresIT.COUNTERS;
import static dev.jitlake.ingest.dotnet.nettrace.CountedFiguresIT.FAULTS;
import static dev.jitlake.ingest.dotnet.nettrace.CountedFiguresIT.ROWS;
import static dev.jitlake.ingest.dotnet.nettrace.CountedFiguresIT.TREES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.Fixtures;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.ingest.NeedsSamples;
import dev.jitlake.ingest.dotnet.WithLake;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Larger traces and other projects', against figures that were counted as for {@link CountedFiguresIT}. */
@NeedsSamples
class NettraceSamplesIT extends WithLake {
    private static final Path SAMPLES = Fixtures.SAMPLES.resolve("dotnet");

    private static Path sample(String name) {
        return SAMPLES.resolve(name + ".nettrace.gz");
    }

    @ParameterizedTest
    @CsvSource({
        "bulk-json-net10, 109276, 3909|3909|0|824552|749983|30439|15391|1106|513",
        "bulk-uri-net10-noinline, 22169, 2178|2178|0|353284|316176|0|8145|681|263",
        "bulk-uri-net10-model, 36332, 1276|1276|0|362072|336557|11247|5633|378|167",
        "bulk-uri-net10-maxil32, 28381, 1204|1204|0|316964|292317|7719|5231|326|158",
        "bulk-uri-net10-threads, 36291, 1260|1260|0|396888|369428|10952|6349|325|157",
        "bulk-uri-net9, 28717, 1057|1057|0|327788|304295|8422|5097|220|208",
        "bulk-uri-net6, 16780, 1000|1000|0|283896|263563|7135|4231|232|154"
    })
    void theRowsAndTheCountersAddUpToTheEvents(String trace, long events, String figures) {
        CountedFiguresIT.assertAddsUp(lake, sample(trace), events, figures);
    }

    @ParameterizedTest
    @CsvSource({"bulk-json-net10, 10, 3893|0|30434|781574", "bulk-uri-net9, 9, 1041|0|8417|219257"})
    void theTreesHaveTheCountedNodesAndSizes(String trace, int version, String figures) {
        Path sizes = SAMPLES.resolve("il-sizes-net" + version + ".tsv.gz");
        lake.ingest(IngestOptions.defaults().withIlSizes(List.of(sizes)), sample(trace));

        assertThat(lake.row(TREES)).isEqualTo(figures);
    }

    /** A figure whose events were not recorded is NULL. The rundown's methods, up to 6,885, are no compilations. */
    @ParameterizedTest
    @CsvSource({
        "eventpipe-dotnetcore3.0-win-x64-objver4, 105540|0|54|53|null|null|30151, 54|53",
        "eventpipe-dotnetcore5.0-win-x64-arraytypes, 1970|0|null|null|null|null|null, 0|0",
        "eventpipe-dotnetcore6.0-win-x64-executioncheckpoints, 3|0|null|null|null|null|null, 0|0",
        "mixed_managed_external_samples, 32247|0|null|null|1|null|null, 0|0",
        "dotnet-5.0-SampleProfiler-webapp.golden, 92019|2236|null|null|null|null|null, 0|0"
    })
    void publicTracesGiveWhatTheyHold(String trace, String counters, String compilations) {
        lake.ingest(sample("public/" + trace));

        assertThat(lake.row(COUNTERS)).isEqualTo(counters + "|null|null|null|null");
        assertThat(lake.row(ROWS)).startsWith(compilations + "|");
        assertThat(lake.row(FAULTS)).isEqualTo("0|0|0|0|0|0");
        assertThat(lake.row("SELECT count(*) FROM compilations WHERE inline_coverage <> 'none'"))
                .isEqualTo("0");
    }
}
