package dev.jitlake.spark;

import dev.jitlake.ingest.ClusterProvider;
import dev.jitlake.ingest.Ingest;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.jobs.engine.Engine;
import dev.jitlake.jobs.engine.EngineProvider;
import dev.jitlake.lake.Lake;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.deploy.SparkHadoopUtil;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/** Runs ingests and queries on Spark. The session starts when one first needs it, which a lake's upkeep never does. */
public final class SparkPlatform implements ClusterProvider, EngineProvider {
    private static final String CREDENTIALS = "fs.s3a.aws.credentials.provider";

    /** Hadoop's default, less the provider that asks a cloud's metadata service. */
    private static final String GIVEN_CREDENTIALS = "org.apache.hadoop.fs.s3a.TemporaryAWSCredentialsProvider,"
            + "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider,"
            + "software.amazon.awssdk.auth.credentials.EnvironmentVariableCredentialsProvider";

    /** Spark sets 300 MB aside, and refuses a heap that is not half as large again. */
    private static final long LEAST_HEAP_BYTES = 450L << 20;

    private final SparkConf settings;
    private @Nullable Configuration hadoop;
    private @Nullable SparkSession session;

    /** With the settings that spark-submit was given. */
    public SparkPlatform() {
        this(new SparkConf());
    }

    SparkPlatform(SparkConf settings) {
        this.settings = settings.setIfMissing("spark.master", "local[*]");
        // A class loader for each session would only make Spark compile the same code again.
        settings.setIfMissing("spark.sql.artifact.isolation.enabled", "false");
        // Under any other locale a JVM cannot open a path with other than ASCII in it.
        settings.setIfMissing("spark.executorEnv.LC_ALL", "C.UTF-8");
        long heap = Runtime.getRuntime().maxMemory();
        if (heap < LEAST_HEAP_BYTES) {
            // Despite its name, this is the only way to start Spark in such a heap.
            settings.setIfMissing("spark.testing.reservedMemory", Long.toString(heap / 2));
        }
        if (settings.get("spark.master").startsWith("local")) {
            settings.setIfMissing("spark.driver.host", "127.0.0.1")
                    .setIfMissing("spark.driver.bindAddress", "127.0.0.1")
                    .setIfMissing("spark.ui.enabled", "false")
                    .setIfMissing(
                            "spark.sql.shuffle.partitions",
                            Integer.toString(2 * Runtime.getRuntime().availableProcessors()));
        }
    }

    @Override
    public Lake lake(String location) {
        return HadoopStores.lake(location, this::hadoop);
    }

    @Override
    public Engine newEngine() {
        return new SparkEngine(session());
    }

    @Override
    public Ingest ingest(Lake lake, IngestOptions options) {
        JavaSparkContext context = JavaSparkContext.fromSparkContext(session().sparkContext());
        HadoopStores stores = new HadoopStores(context.broadcast(new SerializableConfiguration(hadoop())));
        return new Ingest(lake, options, stores, new SparkCluster(context));
    }

    Configuration hadoop() {
        if (hadoop == null) {
            hadoop = SparkHadoopUtil.get().newConfiguration(settings);
            String[] sources = hadoop.getPropertySources(CREDENTIALS);
            if (sources == null || List.of(sources).equals(List.of("core-default.xml"))) {
                hadoop.set(CREDENTIALS, GIVEN_CREDENTIALS);
                settings.set("spark.hadoop." + CREDENTIALS, GIVEN_CREDENTIALS);
            }
        }
        return hadoop;
    }

    SparkSession session() {
        if (session == null) {
            hadoop();
            try {
                session = SparkSession.builder().config(settings).getOrCreate();
            } catch (Exception e) {
                throw SparkFailure.of("cannot start Spark with the master " + settings.get("spark.master"), e);
            }
        }
        return session;
    }

    @Override
    public void close() {
        if (session != null) {
            session.stop();
        }
    }
}
