package dev.jitlake.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.Ingest;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.ingest.IngestSummary;
import dev.jitlake.ingest.exec.Cluster;
import dev.jitlake.ingest.scan.Stores;
import dev.jitlake.lake.Lake;
import dev.jitlake.schemas.Table;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class SparkIngestIT {
    private static final String FILES = "SELECT * FROM files ORDER BY path, member";

    @TempDir
    Path folder;

    /** Does all its work, and then fails if it is the first attempt. */
    private record FailingOnce<T extends Serializable>(Cluster.Task<T> task) implements Cluster.Task<T> {
        @Override
        public T run() {
            T result = task.run();
            if (TaskContext.get().attemptNumber() == 0) {
                throw new IllegalStateException("lost before it could report");
            }
            return result;
        }
    }

    private record Unreliable(Cluster cluster) implements Cluster {
        @Override
        public int slots() {
            return cluster.slots();
        }

        @Override
        public long taskBytes() {
            return cluster.taskBytes();
        }

        @Override
        public <T extends Serializable> void run(
                String stage, List<? extends Task<T>> tasks, Consumer<List<T>> finished) {
            cluster.run(stage, tasks.stream().map(FailingOnce<T>::new).toList(), finished);
        }
    }

    @Test
    void allFixturesGiveTheRowsOfALocalIngest() {
        Lake local = Lake.at(folder.resolve("local"));
        new Ingest(local, IngestOptions.defaults()).run(List.of(Rig.FIXTURES));
        Path lake = folder.resolve("spark");

        Rig.Ended ended = Rig.jitlake("ingest", "file://" + Rig.FIXTURES, "--lake", lake, "--engine", "spark");

        assertThat(ended.err()).startsWith("Added ");
        assertThat(Rig.digest(Lake.at(lake))).isEqualTo(Rig.digest(local));
        assertThat(Rig.rows(Lake.at(lake), FILES)).isEqualTo(Rig.rows(local, FILES));
        assertThat(Rig.jitlake("ingest", Rig.FIXTURES, "--lake", local.location())
                        .err())
                .startsWith("No new runs");
    }

    @Test
    void retriedTasksAddAndReplaceEachRunOnce() throws IOException {
        List<Path> logs = Stream.of("zoo-8.log.zst", "c1only-17.log.zst", "c2only-25.log.zst")
                .map(Rig.FIXTURES.resolve("hotspot")::resolve)
                .toList();
        List<Path> recording = List.of(Rig.FIXTURES.resolve("hotspot/zoo-8.jfr.zst"));
        Lake local = Lake.at(folder.resolve("local"));
        new Ingest(local, IngestOptions.defaults())
                .run(Stream.concat(logs.stream(), recording.stream()).toList());
        Lake lake = Lake.at(folder.resolve("spark"));
        Cluster cluster = new Unreliable(new SparkCluster(
                JavaSparkContext.fromSparkContext(Rig.SPARK.session().sparkContext())));
        Ingest ingest = new Ingest(lake, IngestOptions.defaults(), Stores.local(), cluster);

        IngestSummary first = ingest.run(logs);
        try (Stream<Path> written = Files.list(folder.resolve("spark/delta/runs"))) {
            assertThat(written.filter(Files::isRegularFile))
                    .hasSize(2 * lake.snapshot().parts(Table.RUNS).size());
        }
        IngestSummary second = ingest.run(recording);

        assertThat(List.of(first.runsAdded(), second.runsAdded(), second.runsReplaced()))
                .containsExactly(3, 0, 1);
        assertThat(Rig.digest(lake)).isEqualTo(Rig.digest(local));
        assertThat(Rig.rows(lake, FILES)).isEqualTo(Rig.rows(local, FILES));
    }

    @Test
    void aFailureOnAnExecutorIsOneLine() throws IOException {
        Path manifest = Files.createDirectories(folder.resolve("in/night")).resolve("jitlake-manifest.json");
        Files.writeString(manifest, "[");

        Rig.Ended ended = Rig.jitlake("ingest", folder.resolve("in"), "--lake", folder.resolve("lake"));

        assertThat(ended.status()).isEqualTo(1);
        assertThat(ended.err())
                .startsWith("jitlake: " + manifest + ": not a manifest")
                .hasLineCount(1);
    }
}
