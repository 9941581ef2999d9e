package dev.jitlake.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.Ingest;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.lake.Lake;
import dev.jitlake.schemas.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfSystemProperty(
        named = "cluster.tools",
        matches = ".+",
        disabledReason = "starts servers; .ci/cluster runs it")
class HdfsIT {
    private static MiniDFSCluster cluster;
    private static FileSystem hdfs;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        Configuration settings = new Configuration();
        settings.set("dfs.datanode.hostname", "127.0.0.1");
        cluster = new MiniDFSCluster.Builder(settings, folder.toFile()).build();
        cluster.waitActive();
        hdfs = cluster.getFileSystem();
    }

    @AfterAll
    static void stop() {
        cluster.shutdown();
    }

    private static org.apache.hadoop.fs.Path at(Object path) {
        return new org.apache.hadoop.fs.Path(path.toString());
    }

    @Test
    void aRaceForACommitHasOneWinner() throws Exception {
        Races.haveOneWinner(HadoopStorage.at(hdfs, at(hdfs.getUri() + "/races")), 20);
    }

    @Test
    void inputsAndALakeOnHdfsGiveTheRowsOfALocalIngest(@TempDir Path folder) throws IOException {
        Path night = Files.createDirectories(folder.resolve("in/build=7 ü"));
        Files.writeString(night.resolve("jitlake-manifest.json"), "{\"labels\": {\"os\": \"linux\"}}");
        String lake = hdfs.getUri() + "/in/lake";
        // The recording comes later, and replaces its log's run.
        for (List<String> names :
                List.of(List.of("zoo-8.log.zst", "c1only-17.log.zst", "c2only-25.log.zst"), List.of("zoo-8.jfr.zst"))) {
            for (String name : names) {
                Path file = Files.copy(Rig.FIXTURES.resolve("hotspot/" + name), night.resolve(name));
                hdfs.copyFromLocalFile(at(file), at("/in/build=7 ü/" + name));
            }
            hdfs.copyFromLocalFile(at(night.resolve("jitlake-manifest.json")), at("/in/build=7 ü"));
            Rig.Ended ended = Rig.jitlake("ingest", hdfs.getUri() + "/in", "--lake", lake);
            assertThat(ended.err()).contains(names.size() + " ok, 0 partial, 0 duplicate, 0 skipped, 0 rejected");
        }
        for (String command : List.of("compact", "verify")) {
            Rig.Ended ended = Rig.jitlake("lake", command, "--lake", lake);
            assertThat(ended.status()).as(ended.err()).isZero();
        }

        Lake local = Lake.at(folder.resolve("local"));
        new Ingest(local, IngestOptions.defaults()).run(List.of(folder.resolve("in")));
        hdfs.copyToLocalFile(false, at(lake), at(folder.resolve("copy")), true);
        assertThat(Rig.digest(Lake.at(folder.resolve("copy")))).isEqualTo(Rig.digest(local));
        assertThat(SparkLake.open(Rig.SPARK.session(), lake).table("inlines").count())
                .isEqualTo(
                        Rig.rows(local, "SELECT count(*) FROM inlines").get(0).get(0));

        Lake remote = HadoopStores.lake(lake, Configuration::new);
        String part = remote.location(remote.snapshot().parts(Table.INLINES).get(0));
        byte[] bytes;
        try (var in = hdfs.open(at(part))) {
            bytes = in.readAllBytes();
        }
        bytes[bytes.length - 20] ^= 1;
        try (var out = hdfs.create(at(part))) {
            out.write(bytes);
        }
        assertThat(Rig.jitlake("sql", "SELECT sum(callee_bytes) FROM inlines", "--lake", lake)
                        .err())
                .contains(part + ": the file is damaged");
    }
}
