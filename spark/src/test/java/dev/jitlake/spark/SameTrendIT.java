package dev.jitlake.spark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdInputStream;
import dev.jitlake.ingest.Ingest;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.trend.Trend;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.lake.Lake;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Three nights, the second a copy of the first under another process id. The third has a new JDK, and so a step. */
@Tag("slow")
class SameTrendIT {
    @Test
    void sparkFindsTheStepAndWhatMovedAsDuckDbDoes(@TempDir Path folder) throws IOException {
        Path traces = folder.resolve("traces");
        for (int night = 1; night <= 3; night++) {
            Path log = Rig.FIXTURES.resolve("hotspot/zoo-" + (night < 3 ? 17 : 25) + ".log.zst");
            try (InputStream in = new ZstdInputStream(Files.newInputStream(log))) {
                Files.writeString(
                        Files.createDirectories(traces.resolve("date=2027-01-0" + night))
                                .resolve("zoo.log"),
                        new String(in.readAllBytes(), ISO_8859_1).replace(" process='", " process='" + night),
                        ISO_8859_1);
            }
        }
        Lake lake = Lake.at(folder.resolve("lake"));
        new Ingest(lake, IngestOptions.defaults()).run(List.of(traces));
        Map<String, String> parameters = Map.of("exclude", "java.lang.invoke");

        try (Analysis duckDb = Analysis.open(lake, Selection.ALL);
                Analysis spark = Rig.onSpark(lake, Selection.ALL)) {
            Result expected = duckDb.run(Trend.JOB, parameters);
            assertThat(expected.lines()).anyMatch(row -> row.has("moved_methods") && row.has("moved_sites"));

            Result actual = spark.run(Trend.JOB, parameters);
            assertThat(actual.columns()).isEqualTo(expected.columns());
            assertThat(Rig.rows(actual)).isEqualTo(Rig.rows(expected));
            assertThat(actual.sentences()).isEqualTo(expected.sentences());
        }
    }
}
