package dev.jitlake.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.ClusterProvider;
import dev.jitlake.ingest.Ingest;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.jobs.engine.EngineProvider;
import dev.jitlake.jobs.engine.Query;
import dev.jitlake.lake.Lake;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.schemas.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import org.apache.spark.SparkConf;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class SparkEngineIT {
    /** The log has this many {@code nmethod} lines of compiled methods. */
    private static final long COMPILED = 79;

    private static final String COUNT = "SELECT count(*) AS n FROM compilations WHERE status = 'ok'";

    private static Lake lake;

    @BeforeAll
    static void ingest(@TempDir Path folder) {
        lake = Lake.at(folder.resolve("der Süßwasser'see [1] {a,b} 100% k=v"));
        for (String name : List.of("c1only-17", "c2only-25")) {
            new Ingest(lake, IngestOptions.defaults().withLabels(Map.of("name", name)))
                    .run(List.of(Rig.FIXTURES.resolve("hotspot/" + name + ".log.zst")));
        }
    }

    @Test
    void aSelectionKeepsItsRunsInAFolderWithAnOddName() {
        Rig.Ended ended =
                Rig.jitlake("sql", COUNT, "--where", "name=c1only-17", "--format", "csv", "--lake", lake.location());

        assertThat(ended.out().lines()).as(ended.err()).containsExactly("n", Long.toString(COMPILED));
    }

    @Test
    void aDamagedPartFailsTheQueryAndIsNamed() throws IOException {
        Path part = Path.of(lake.location(lake.snapshot().parts(Table.INLINES).get(0)));
        byte[] sound = Files.readAllBytes(part);
        byte[] damaged = sound.clone();
        damaged[damaged.length - 20] ^= 1; // In the footer, which no checksum of Parquet's covers.
        Files.write(part, damaged);

        Rig.Ended ended = Rig.jitlake("sql", "SELECT sum(callee_bytes) FROM inlines", "--lake", lake.location());
        Files.write(part, sound);

        assertThat(ended.status()).isEqualTo(1);
        assertThat(ended.err()).contains(part + ": the file is damaged");
    }

    @Test
    void aTableIsNotBroadcastJustBecauseItsFilesAreSmall() {
        long onDisk = lake.snapshot().parts(Table.COMPILATIONS).stream()
                .mapToLong(Part::bytes)
                .sum();

        assertThat(planOfJoin(2 * onDisk)).contains("SortMergeJoin").doesNotContain("Broadcast");
        assertThat(planOfJoin(100 * onDisk)).contains("BroadcastHashJoin");
    }

    private static String planOfJoin(long broadcastBytes) {
        SparkLake tables = SparkLake.open(Rig.SPARK.session(), lake.location());
        tables.sql("SET spark.sql.autoBroadcastJoinThreshold = " + broadcastBytes);
        return tables.sql("SELECT * FROM inlines JOIN compilations USING (run_id, compile_id)")
                .queryExecution()
                .executedPlan()
                .toString();
    }

    @Test
    void textStaysText() {
        String text = "it's \\n \"a\" ? :top ${spark.master} ü\n-- /*";
        try (SparkEngine engine = new SparkEngine(Rig.SPARK.session())) {
            engine.defineView("quoted", "SELECT " + engine.literal(text) + " AS text");
            Query query =
                    new Query("SELECT text, " + engine.literal(text) + ", ? FROM quoted LIMIT ?", List.of(text, 1L));
            assertThat(engine.query(query).next()).containsExactly(text, text, text);
        }
    }

    @Test
    void aJobsFileKeepsItsOrderAndLacksTheEmptyOptionalColumns(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("numbers.parquet");
        Path job = Files.writeString(folder.resolve("numbers.sql"), """
                -- optional: empty odd
                SELECT i, NULL AS empty, nullif(i % 2, 0) AS odd FROM (VALUES (1), (3), (2)) t(i) ORDER BY i DESC""");

        Rig.jitlake("run", job, "--out", file, "--lake", lake.location());

        assertThat(Rig.rows(lake, "FROM '" + file + "'")).isEqualTo(Rig.rows(lake, "VALUES (3, 1), (2, NULL), (1, 1)"));
    }

    @Test
    void aResultIsOneParquetFileThatDuckDbReads(@TempDir Path folder) {
        Path file = folder.resolve("runs.parquet");
        String columns = "SELECT run_id, started_at, labels, pid, NULL AS nothing FROM ";

        Rig.Ended ended = Rig.jitlake("sql", columns + "runs", "--out", file, "--lake", lake.location());

        assertThat(ended.err()).startsWith("Wrote 2 rows");
        assertThat(Rig.rows(lake, "FROM '" + file + "' ORDER BY 1"))
                .isEqualTo(Rig.rows(lake, columns + "runs ORDER BY 1"));
    }

    @Test
    void aWrongQueryIsOneLine() {
        Rig.Ended ended = Rig.jitlake("sql", "SELECT runtme FROM runs", "--lake", lake.location());

        assertThat(ended.status()).isEqualTo(1);
        assertThat(ended.err()).contains("runtme", "runtime").hasLineCount(1);
    }

    @Test
    void aSnapshotOpensAsDataFrames() {
        SparkLake first = SparkLake.open(Rig.SPARK.session(), lake.location(), "1");

        assertThat(first.table("compilations_named").where("status = 'ok'").count())
                .isEqualTo(COMPILED);
        assertThat(SparkLake.open(Rig.SPARK.session(), lake.location())
                        .table("runs")
                        .count())
                .isEqualTo(2);
    }

    @Test
    void onlyAUserCanMakeS3AskAMetadataService() {
        String key = "fs.s3a.aws.credentials.provider";
        String role = "org.apache.hadoop.fs.s3a.auth.IAMInstanceCredentialsProvider";

        assertThat(new SparkPlatform(new SparkConf()).hadoop().get(key))
                .contains("SimpleAWSCredentialsProvider")
                .doesNotContain("Instance");
        assertThat(new SparkPlatform(new SparkConf().set("spark.hadoop." + key, role))
                        .hadoop()
                        .get(key))
                .isEqualTo(role);
    }

    @Test
    void theCommandLineFindsSparkAsAServiceThatAlsoRunsSql() {
        assertThat(ServiceLoader.load(ClusterProvider.class)).singleElement().isInstanceOf(EngineProvider.class);
    }
}
