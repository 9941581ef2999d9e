package dev.jitlake.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.Ingest;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.jobs.Jobs;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.tree.FoundTrees;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.lake.Lake;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Many methods were edited between two JDKs, so the steps that follow moved sites have rows to give on Spark. */
@EnabledIfSystemProperty(named = "spark.full", matches = "true")
class MovedSitesIT {
    @Test
    void sparkFollowsThemAsDuckDbDoes(@TempDir Path folder) {
        Lake lake = Lake.at(folder);
        for (String jdk : List.of("17", "25")) {
            new Ingest(lake, IngestOptions.defaults().withLabels(Map.of("jdk", jdk)))
                    .run(List.of(Rig.FIXTURES.resolve("hotspot/javac-" + jdk + ".log.zst")));
        }
        Map<String, String> sides = Map.of("base", "jdk=17", "head", "jdk=25");
        try (Analysis duckDb = Analysis.open(lake, Selection.ALL);
                Analysis spark = Rig.onSpark(lake, Selection.ALL)) {
            Result expected = duckDb.run(Jobs.find("diff-sites"), sides);
            assertThat(expected.lines())
                    .anyMatch(site -> !Objects.equals(site.get("call_offset"), site.get("head_call_offset")));
            assertThat(Rig.rows(spark.run(Jobs.find("diff-sites"), sides))).isEqualTo(Rig.rows(expected));
            assertThat(FoundTrees.of(spark, "PoolReader::*", sides).drawn())
                    .contains("→")
                    .isEqualTo(FoundTrees.of(duckDb, "PoolReader::*", sides).drawn());
        }
    }
}
