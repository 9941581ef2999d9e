package dev.jitlake.spark;

import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.lake.Lake;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** One snapshot of a lake as DataFrames. Later commits do not change what it gives. For one thread. */
public final class SparkLake {
    private final Analysis analysis;

    private SparkLake(SparkSession spark, Lake lake) {
        analysis = Analysis.open(lake, lake.snapshot(), Selection.of(List.of()), () -> new SparkEngine(spark));
    }

    /** The latest snapshot of the lake in a folder, or at an {@code hdfs://} or {@code s3a://} URL. */
    public static SparkLake open(SparkSession spark, String location) {
        return new SparkLake(spark, lake(spark, location));
    }

    /** The snapshot of a commit's number or a tag. */
    public static SparkLake open(SparkSession spark, String location, String at) {
        return new SparkLake(spark, lake(spark, location).asOf(at));
    }

    private static Lake lake(SparkSession spark, String location) {
        return HadoopStores.lake(location, () -> spark.sessionState().newHadoopConf());
    }

    /** A table such as {@code inlines}, or a view such as {@code inlines_named}. */
    public Dataset<Row> table(String name) {
        return sql("SELECT * FROM `" + name.replace("`", "``") + "`");
    }

    /** A query on the lake's tables and views. */
    public Dataset<Row> sql(String query) {
        return ((SparkRows) analysis.stream(query).rows()).frame();
    }

    /** The number of the snapshot's commit. */
    public long version() {
        return analysis.version();
    }
}
