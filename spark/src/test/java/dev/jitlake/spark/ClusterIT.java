package dev.jitlake.spark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdInputStream;
import dev.jitlake.ingest.Ingest;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.lake.Lake;
import dev.jitlake.report.Report;
import dev.jitlake.schemas.Table;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** One night on a standalone cluster with S3, from the unpacked archive. Each step builds on the last. */
@EnabledIfSystemProperty(
        named = "cluster.tools",
        matches = ".+",
        disabledReason = "starts servers; .ci/cluster runs it")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ClusterIT {
    private static final String S3 = "s3a://" + Servers.BUCKET;
    private static final String LAKE = S3 + "/lake";
    private static final Path ARCHIVE = Path.of(System.getProperty("cluster.archive", ""));
    private static final int COPIES = 60;
    private static final int RUNS = COPIES + 2;

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    static Path folder;

    private static Servers servers;
    private static FileSystem s3;
    private static Lake local;

    @BeforeAll
    static void start() throws Exception {
        servers = new Servers(Path.of(System.getProperty("cluster.tools")), folder);
        servers.start();
        s3 = FileSystem.get(URI.create(S3), servers.hadoop());
        Path traces = corpus();
        try (Stream<Path> files = Files.walk(traces)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                try (var out = s3.create(at(S3 + "/traces/" + traces.relativize(file)))) {
                    Files.copy(file, out);
                }
            }
        }
        local = Lake.at(folder.resolve("local"));
        new Ingest(local, IngestOptions.defaults()).run(List.of(traces));
    }

    /** Two real runs whose files lie apart, and synthetic ones: a real log under many process ids. */
    private static Path corpus() throws IOException {
        Path traces = folder.resolve("traces");
        Path hotspot = Rig.FIXTURES.resolve("hotspot");
        for (String kind : List.of("log", "jfr")) {
            for (String run : List.of("zoo-8.", "zoo-17.")) {
                String name = run + kind + ".zst";
                Files.copy(
                        hotspot.resolve(name),
                        Files.createDirectories(traces.resolve(kind)).resolve(name));
            }
        }
        try (InputStream in = new ZstdInputStream(Files.newInputStream(hotspot.resolve("c1only-17.log.zst")))) {
            String log = new String(in.readAllBytes(), ISO_8859_1);
            for (int pid = 1; pid <= COPIES; pid++) {
                Path file = Files.createDirectories(traces.resolve("shard=" + pid % 3))
                        .resolve(pid + ".log");
                Files.writeString(file, log.replaceFirst("process='[0-9]+'", "process='" + pid + "'"), ISO_8859_1);
            }
        }
        return traces;
    }

    @AfterAll
    static void stop() {
        servers.close();
    }

    private static org.apache.hadoop.fs.Path at(Object path) {
        return new org.apache.hadoop.fs.Path(path.toString());
    }

    private static Process jitlake(String name, String arguments) throws IOException {
        String words = arguments + " --lake " + LAKE + " --engine spark --master " + servers.master;
        return servers.run(
                name,
                Stream.concat(Stream.of(ARCHIVE.resolve("bin/jitlake")), Stream.of(words.split(" ")))
                        .toArray());
    }

    private static void succeeds(String name, Process process) throws Exception {
        assertThat(process.waitFor(Servers.PATIENCE.toSeconds(), TimeUnit.SECONDS))
                .as("%s ends in time: %s", name, servers.log(name))
                .isTrue();
        assertThat(process.exitValue()).as("%s: %s", name, servers.log(name)).isZero();
    }

    private static Lake copyOfTheLake(String name) throws IOException {
        s3.copyToLocalFile(false, at(LAKE), at(folder.resolve(name)), true);
        return Lake.at(folder.resolve(name));
    }

    @Test
    @Order(1)
    void aRaceForACommitHasOneWinner() throws Exception {
        Races.haveOneWinner(HadoopStorage.at(s3, at(S3 + "/races")), 3);
    }

    @Test
    @Order(2)
    void anIngestThatLosesAWorkerHasEveryRunOnce() throws Exception {
        Lake lake = new Lake(HadoopStorage.at(s3, at(LAKE)));
        Process ingest = jitlake(
                "ingest",
                "ingest " + S3 + "/traces --conf spark.jitlake.taskBytes=256k --conf spark.speculation=true"
                        + " --conf spark.cores.max=2 --conf spark.scheduler.minRegisteredResourcesRatio=1"
                        + " --conf spark.scheduler.maxRegisteredResourcesWaitingTime=600s");
        servers.await("the first commit", () -> lake.exists() || !ingest.isAlive());

        Servers.kill(servers.workers.get(0));
        int committed = lake.snapshot().parts(Table.RUNS).stream()
                .mapToInt(part -> part.runs().size())
                .sum();

        succeeds("ingest", ingest);
        assertThat(committed).as("the runs committed before the kill").isBetween(1, RUNS - 1);
        assertThat(servers.log("ingest")).contains("Lost executor", "Added " + RUNS + " runs");
        Lake copy = copyOfTheLake("ingested");
        assertThat(Rig.rows(copy, "SELECT count(*), count(DISTINCT run_id) FROM runs"))
                .containsExactly(List.of((long) RUNS, (long) RUNS));
        assertThat(Rig.rows(copy, "SELECT status, count(*) FROM files GROUP BY 1"))
                .containsExactly(List.of("ok", COPIES + 4L));
        assertThat(Rig.digest(copy)).isEqualTo(Rig.digest(local));
    }

    @Test
    @Order(3)
    void plainSparkSubmitCompactsTheLake() throws Exception {
        Path submit = Path.of(System.getProperty("cluster.tools"), "spark/bin/spark-submit");
        Path jar = ARCHIVE.resolve("spark/jitlake-spark.jar");

        succeeds("compact", servers.run("compact", submit, jar, "lake", "compact", "--lake", LAKE));

        Lake copy = copyOfTheLake("compacted");
        assertThat(copy.snapshot().parts(Table.INLINES)).hasSize(1);
        assertThat(Rig.digest(copy)).isEqualTo(Rig.digest(local));
    }

    @Test
    @Order(4)
    void theDocumentedPySparkRecipeReadsTheCompactedLake() throws Exception {
        String page = Files.readString(Rig.HOME.resolve("docs/cluster.md"));
        String recipe = page.split("```python\n")[1].split("```")[0].replace("s3a://bucket/lake", LAKE);
        Path script = Files.writeString(folder.resolve("recipe.py"), recipe);
        Path submit = Path.of(System.getProperty("cluster.tools"), "spark/bin/spark-submit");

        succeeds("recipe", servers.run("recipe", submit, "--master", "local[1]", script));

        Object refused = Rig.rows(local, "SELECT count(*) FROM inlines WHERE outcome = 'refused'")
                .get(0)
                .get(0);
        assertThat(servers.output("recipe").lines()).contains(refused.toString());
    }

    @Test
    @Order(5)
    void theReportIsThatOfDuckDb() throws Exception {
        // Of one run, since the method pages take some queries for each.
        String run = Rig.rows(
                        local,
                        "SELECT 'run_id=' || run_id FROM runs WHERE instrumentation = 'log+jfr' AND runtime_version LIKE '17%'")
                .get(0)
                .get(0)
                .toString();
        succeeds("report", jitlake("report", "report --out spark.html --where " + run));

        try (Analysis duckDb = Analysis.open(copyOfTheLake("reported"), Selection.of(List.of(run)))) {
            Report.of(duckDb, Map.of()).write(folder.resolve("duckdb.html"));
        }
        assertThat(folder.resolve("spark.html")).hasSameTextualContentAs(folder.resolve("duckdb.html"));
    }
}
