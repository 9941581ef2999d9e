package dev.jitlake.spark;

import dev.jitlake.cli.Main;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.lake.Lake;
import dev.jitlake.schemas.Table;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;

/** The one local Spark that the tests share, and ways to compare what it did with a local run. */
final class Rig {
    static final Path HOME = Path.of(System.getProperty("jitlake.home"));
    static final Path FIXTURES = HOME.resolve("fixtures");

    /** Two threads, and two attempts for a task. The rest spares the time that compiling small queries would take. */
    static final SparkPlatform SPARK = new SparkPlatform(new SparkConf()
            .setMaster("local[2,2]")
            .set("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
            .set("spark.sql.shuffle.partitions", "1")
            .set("spark.sql.adaptive.enabled", "false")
            .set("spark.sql.constraintPropagation.enabled", "false")
            .set("spark.sql.files.minPartitionNum", "1")
            .set("spark.sql.leafNodeDefaultParallelism", "1")
            .set("spark.sql.codegen.wholeStage", "false")
            .set("spark.sql.codegen.factoryMode", "NO_CODEGEN"));

    record Ended(int status, String out, String err) {}

    private Rig() {}

    static Ended jitlake(Object... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String[] words = Stream.of(args).map(Object::toString).toArray(String[]::new);
        int status = Main.run(SPARK, new PrintWriter(out), new PrintWriter(err), words);
        return new Ended(status, out.toString(), err.toString());
    }

    static Analysis onSpark(Lake lake, Selection selection) {
        return Analysis.open(lake, lake.snapshot(), selection, SPARK::newEngine);
    }

    /** For each table but {@code files}, its count and a digest of its rows, by DuckDB: equal lakes give equal lists. */
    static List<List<Object>> digest(Lake lake) {
        List<String> queries = new ArrayList<>();
        for (Table table : Table.values()) {
            if (table != Table.FILES) {
                queries.add("SELECT '" + table.sqlName() + "', count(*), sum(hash(t)) FROM (SELECT * "
                        + (table == Table.RUNS ? "EXCLUDE (ingested_at)" : "") + " FROM " + table.sqlName() + ") t");
            }
        }
        return rows(lake, String.join(" UNION ALL ", queries) + " ORDER BY 1");
    }

    static List<List<Object>> rows(Lake lake, String sql) {
        try (Analysis duckDb = Analysis.open(lake, Selection.ALL)) {
            return rows(duckDb.sql(sql));
        }
    }

    static List<List<Object>> rows(Result result) {
        return result.lines().stream().map(Result.Line::values).toList();
    }
}
