package dev.jitlake.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.Ingest;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.ingest.IngestSummary;
import dev.jitlake.lake.Lake;
import dev.jitlake.lake.Selectors;
import dev.jitlake.lake.upkeep.Compaction;
import dev.jitlake.lake.upkeep.Drop;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** pandas, Polars, DuckDB and delta-rs read a lake on S3. It begins as format 1, so its parts differ in their columns. */
@EnabledIfSystemProperty(
        named = "readers.tools",
        matches = ".+",
        disabledReason = "starts servers; .ci/cluster runs it")
class S3ReadersIT {
    private static final String PLACE = Servers.BUCKET + "/read";
    private static final org.apache.hadoop.fs.Path LAKE = new org.apache.hadoop.fs.Path("s3a://" + PLACE);

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path folder;

    private Servers servers;
    private FileSystem s3;

    @Test
    void theyGetJitlakesRowsAfterEachKindOfChange() throws Exception {
        try (Servers started = new Servers(Path.of(System.getProperty("cluster.tools")), folder)) {
            servers = started;
            servers.startOnlyS3();
            s3 = FileSystem.newInstance(URI.create(LAKE.toString()), servers.hadoop());
            s3.copyFromLocalFile(at(Rig.FIXTURES.resolve("lake-format-1")), LAKE);
            List<String> warnings = new ArrayList<>();
            Lake lake = new Lake(HadoopStorage.at(s3, LAKE)).withWarnings(warnings::add);

            assertThat(ingest(lake, "zoo-17.log").runsAdded()).isEqualTo(1);
            theyAgreeAfter("ingest");
            assertThat(ingest(lake, "zoo-17.jfr").runsReplaced()).isEqualTo(1);
            theyAgreeAfter("replace");
            assertThat(Compaction.run(lake).merged()).isPositive();
            theyAgreeAfter("compact");
            assertThat(Drop.run(lake, new Selectors(List.of("name=new")), null, false))
                    .hasSize(1);
            theyAgreeAfter("drop");
            assertThat(warnings).isEmpty();
        }
    }

    private static org.apache.hadoop.fs.Path at(Path path) {
        return new org.apache.hadoop.fs.Path(path.toUri());
    }

    private static IngestSummary ingest(Lake lake, String trace) {
        return new Ingest(lake, IngestOptions.defaults().withLabels(Map.of("name", "new")))
                .run(List.of(Rig.FIXTURES.resolve("hotspot/" + trace + ".zst")));
    }

    private void theyAgreeAfter(String step) throws Exception {
        s3.copyToLocalFile(false, LAKE, at(folder.resolve(step)), true);
        List<Object> command = new ArrayList<>(List.of("env"));
        command.addAll(servers.s3Variables());
        command.add(Path.of(System.getProperty("readers.tools"), "bin/python"));
        command.addAll(List.of(Rig.HOME.resolve(".ci/read-lake.py"), folder.resolve(step), "s3://" + PLACE));
        Process readers = servers.run(step, command.toArray());
        assertThat(readers.waitFor(Servers.PATIENCE.toSeconds(), TimeUnit.SECONDS))
                .isTrue();
        System.out.print("After " + step + ": " + servers.output(step));
        assertThat(readers.exitValue()).as(servers.log(step)).isZero();
    }
}
