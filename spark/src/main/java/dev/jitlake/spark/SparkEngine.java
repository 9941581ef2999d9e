package dev.jitlake.spark;

import dev.jitlake.jobs.engine.Engine;
import dev.jitlake.jobs.engine.Query;
import dev.jitlake.jobs.engine.Values;
import dev.jitlake.jobs.result.Rows;
import dev.jitlake.lake.Lake;
import dev.jitlake.lake.storage.Locations;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.schemas.Column;
import dev.jitlake.schemas.ColumnType;
import dev.jitlake.schemas.Table;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/** Spark SQL, in a session of its own so that neither its views nor its settings touch the caller's. */
final class SparkEngine implements Engine {
    /** What makes one SQL text mean the same as on DuckDB, whatever a cluster's defaults are. */
    private static final Map<String, String> DIALECT = Map.of(
            "spark.sql.ansi.enabled", "true",
            "spark.sql.ansi.doubleQuotedIdentifiers", "true",
            "spark.sql.parser.escapedStringLiterals", "false",
            "spark.sql.variable.substitute", "false",
            "spark.sql.session.timeZone", "UTC",
            "spark.sql.datetime.java8API.enabled", "true",
            "spark.sql.cteRecursionRowLimit", "-1",
            "spark.sql.cteRecursionLevelLimit", "1000",
            "spark.sql.files.ignoreCorruptFiles", "false",
            "spark.sql.files.ignoreMissingFiles", "false");

    /**
     * Spark takes a table for as large as its files. A lake's rows are about so many times larger in memory, and the driver
     * would try to broadcast millions of them.
     */
    private static final String EXPANSION = "40";

    private static final String EXPANSION_KEY = "spark.sql.sources.fileCompressionFactor";

    private final SparkSession session;
    private final Map<String, JavaRDD<Row>> stored = new HashMap<>();

    SparkEngine(SparkSession parent) {
        session = parent.newSession();
        DIALECT.forEach(session.conf()::set);
        session.conf().set(EXPANSION_KEY, session.conf().get(EXPANSION_KEY, EXPANSION));
    }

    @Override
    public void defineTable(String name, Table table, List<String> files, @Nullable Set<String> runs) {
        StructType schema = schemaOf(table);
        // A bare path would be looked for on the cluster's default file system.
        String[] urls = files.stream()
                .map(file -> Locations.isRemote(file) ? file : "file:" + file)
                .map(SparkEngine::withoutWildcards)
                .toArray(String[]::new);
        Dataset<Row> rows = attempt(() -> files.isEmpty()
                ? session.createDataFrame(List.<Row>of(), schema)
                : session.read().schema(schema).parquet(urls));
        (runs == null ? rows : rows.where(functions.col("run_id").isInCollection(runs))).createOrReplaceTempView(name);
    }

    /** The executors read a remote lake's parts, as they do for the query. */
    @Override
    public void check(Lake lake, List<Part> parts) {
        String location = lake.location();
        if (parts.isEmpty() || !Locations.isRemote(location)) {
            Engine.super.check(lake, parts);
            return;
        }
        SerializableConfiguration settings =
                new SerializableConfiguration(session.sessionState().newHadoopConf());
        attempt(() -> {
            // The parts travel in the closure, since Kryo, which a cluster may use for data, cannot take them.
            JavaSparkContext.fromSparkContext(session.sparkContext())
                    .parallelize(IntStream.range(0, parts.size()).boxed().toList())
                    .foreachPartition(numbers -> {
                        Lake opened = HadoopStores.lake(location, settings::value);
                        numbers.forEachRemaining(number -> opened.check(parts.get(number)));
                    });
            return parts;
        });
    }

    /** Spark reads every path as a glob. Its switch against that reads N such paths N times each. */
    private static String withoutWildcards(String path) {
        return path.replaceAll("[*?\\[\\]{}\\\\]", "\\\\$0");
    }

    private static StructType schemaOf(Table table) {
        StructType schema = new StructType();
        for (Column column : table.columns()) {
            schema = schema.add(column.name(), typeOf(column.type()));
        }
        return schema;
    }

    private static DataType typeOf(ColumnType type) {
        return switch (type) {
            case STRING -> DataTypes.StringType;
            case INT -> DataTypes.IntegerType;
            case LONG -> DataTypes.LongType;
            case DOUBLE -> DataTypes.DoubleType;
            case BOOLEAN -> DataTypes.BooleanType;
            case TIMESTAMP -> DataTypes.TimestampType;
            case STRING_MAP -> DataTypes.createMapType(DataTypes.StringType, DataTypes.StringType);
            case DOUBLE_MAP -> DataTypes.createMapType(DataTypes.StringType, DataTypes.DoubleType);
        };
    }

    @Override
    public void defineView(String name, String sql) {
        // Kept as text, so that it follows a view below it that is defined anew.
        attempt(() -> session.sql("CREATE OR REPLACE TEMPORARY VIEW " + name + " AS " + sql));
    }

    /** A cached view would repeat its plan in each later step, and planning would take longer than the work. */
    @Override
    public void defineStored(String name, Query query) {
        Dataset<Row> frame = frame(query);
        JavaRDD<Row> rows = attempt(() -> frame.javaRDD().persist(StorageLevel.MEMORY_AND_DISK()));
        session.createDataFrame(rows, frame.schema()).createOrReplaceTempView(name);
        JavaRDD<Row> replaced = stored.put(name, rows);
        if (replaced != null) {
            replaced.unpersist(false);
        }
    }

    @Override
    public void defineValues(String name, Values values) {
        StructType schema = new StructType();
        for (int i = 0; i < values.columns().size(); i++) {
            schema = schema.add(values.columns().get(i), typeOf(values.types().get(i)));
        }
        List<Row> rows = IntStream.range(0, values.rows().size())
                .mapToObj(i -> RowFactory.create(values.row(i).toArray()))
                .toList();
        session.createDataFrame(rows, schema).createOrReplaceTempView(name);
    }

    /** A quote goes by its number, so that what scans a query for its marks sees the literal end where it does. */
    @Override
    public String literal(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "\\u0027") + "'";
    }

    @Override
    public Rows query(Query query) {
        return new SparkRows(frame(query));
    }

    @Override
    public long writeParquet(Query query, Path file) {
        return attempt(() -> ResultFile.write(frame(query), file));
    }

    /** Spark 4.1 can give a {@code ?} the value of another, so the marks get names. */
    private Dataset<Row> frame(Query query) {
        Map<String, Object> arguments = new HashMap<>();
        for (Object argument : query.arguments()) {
            arguments.put("p" + arguments.size(), narrowed(argument));
        }
        return attempt(
                () -> arguments.isEmpty() ? session.sql(query.sql()) : session.sql(query.withNamedMarks(), arguments));
    }

    /** LIMIT takes no BIGINT. */
    private static Object narrowed(Object argument) {
        return argument instanceof Long number && number == number.intValue() ? (Object) number.intValue() : argument;
    }

    static <T> T attempt(Callable<T> step) {
        try {
            return step.call();
        } catch (Exception e) {
            throw SparkFailure.of("Spark", e);
        }
    }

    @Override
    public Engine twin() {
        return new SparkEngine(session);
    }

    @Override
    public void close() {
        if (!session.sparkContext().isStopped()) {
            stored.values().forEach(rows -> rows.unpersist(false));
        }
    }
}
