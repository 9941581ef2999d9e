package dev.jitlake.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.Ingest;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.jobs.Jobs;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.lake.Lake;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The jobs on the sample's captured steps, of which the fixtures of {@link SameAnswersIT} have none. */
@Tag("slow")
class MeasuredInlinesIT {
    private static final Map<String, Map<String, String>> JOBS =
            Map.of("marginal-cost", Map.of(), "inline-model", Map.of(), "training-set", Map.of("rows", "trials"));

    @Test
    void bothEnginesGiveTheSameRowsAndNotes(@TempDir Path folder) {
        Path study = Rig.FIXTURES.resolveSibling("datasets/sample/study");
        Lake lake = Lake.at(folder);
        new Ingest(lake, IngestOptions.defaults())
                .run(List.of(study.resolve("target=java.xml"), study.resolve("target=jdk.compiler")));

        Analysis spark = Rig.onSpark(lake, Selection.ALL);
        try (Analysis duckDb = Analysis.open(lake, Selection.ALL)) {
            JOBS.forEach((job, parameters) -> {
                Result expected = duckDb.run(Jobs.find(job), parameters);
                Result actual = spark.run(Jobs.find(job), parameters);

                assertThat(actual.lines().toString())
                        .as(job)
                        .contains("hotspot")
                        .isEqualTo(expected.lines().toString());
                assertThat(actual.sentences()).as(job).isEqualTo(expected.sentences());
            });
        }
    }
}
