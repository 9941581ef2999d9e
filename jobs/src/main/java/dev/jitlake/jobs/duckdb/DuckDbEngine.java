package dev.jitlake.jobs.duckdb;

import static dev.jitlake.jobs.duckdb.DuckDbSql.identifier;
import static dev.jitlake.jobs.duckdb.DuckDbSql.quoted;
import static dev.jitlake.jobs.duckdb.DuckDbSql.tableQuery;
import static java.util.stream.Collectors.joining;

import dev.jitlake.jobs.engine.Engine;
import dev.jitlake.jobs.engine.Query;
import dev.jitlake.jobs.engine.SqlText;
import dev.jitlake.jobs.engine.Values;
import dev.jitlake.jobs.result.Rows;
import dev.jitlake.lake.log.Snapshot;
import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.Table;
import dev.jitlake.schemas.TemporaryFiles;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;

/** Embedded DuckDB: offline, in UTC, and under a memory limit past which it spills to a temporary folder. */
public final class DuckDbEngine implements Engine {
    /** Each thread needs its own buffers, and more than 8 would not fit in the default limit. */
    static final int THREADS = Math.min(Runtime.getRuntime().availableProcessors(), 8);

    /** Each thread holds some row groups outside the memory limit, and DuckDB's own are four times as large. */
    private static final int ROWS_IN_A_GROUP = 1 << 15;

    private static final String SETTINGS =
            "SET TimeZone = 'UTC'; SET Calendar = 'gregorian'; SET parquet_metadata_cache = true";

    private final SpillFolder spill;
    private final Connection connection;
    private MemoryLimit limit;

    /** The schema of a twin's views. Null in the engine that owns the database. */
    private final @Nullable String schema;

    /** The streamed query that has a transaction open. */
    private @Nullable Object streaming;

    public DuckDbEngine() {
        this(Snapshot.EMPTY);
    }

    /** With a memory limit that suits the size of a lake. */
    public DuckDbEngine(Snapshot snapshot) {
        this(MemoryLimit.ofEnvironment(THREADS, snapshot.rows(Table.COMPILATIONS)));
    }

    public DuckDbEngine(String memoryLimit) {
        this(new MemoryLimit(memoryLimit, memoryLimit));
    }

    DuckDbEngine(MemoryLimit limit) {
        this.limit = limit;
        spill = SpillFolder.create();
        schema = null;
        Properties properties = new Properties();
        properties.setProperty("autoinstall_known_extensions", "false");
        properties.setProperty("autoload_known_extensions", "false");
        properties.setProperty("memory_limit", limit.usual());
        properties.setProperty("temp_directory", spill.forDuckDb());
        properties.setProperty("threads", Integer.toString(THREADS));
        properties.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
        try {
            // The driver may first unpack its native library, which it deletes at exit only if it got that far.
            connection = TemporaryFiles.beforeExit(() -> new DuckDBDriver().connect("jdbc:duckdb:", properties));
        } catch (SQLException e) {
            spill.delete();
            throw new JitlakeException(
                    "cannot start DuckDB with " + MemoryLimit.VARIABLE + "=" + limit.usual() + ": " + e.getMessage(),
                    e);
        }
        // The system's cache has the files' bytes already.
        execute(SETTINGS + "; SET enable_external_file_cache = false");
    }

    private DuckDbEngine(DuckDbEngine owner) throws SQLException {
        limit = owner.limit;
        spill = owner.spill;
        schema = "twin_" + UUID.randomUUID().toString().replace('-', '_');
        connection = owner.connection.unwrap(DuckDBConnection.class).duplicate();
        execute(SETTINGS + "; CREATE SCHEMA " + schema + "; USE " + schema);
    }

    @Override
    public Engine twin() {
        try {
            return new DuckDbEngine(this);
        } catch (SQLException e) {
            throw DuckDbErrors.of(e);
        }
    }

    @Override
    public void defineTable(String name, Table table, List<String> files, @Nullable Set<String> runs) {
        String filter =
                runs == null ? "" : runs.stream().map(this::literal).collect(joining(", ", " WHERE run_id IN (", ")"));
        defineView(name, tableQuery(table, files) + filter);
    }

    @Override
    public void defineView(String name, String sql) {
        execute("CREATE OR REPLACE VIEW " + identifier(name) + " AS " + sql);
    }

    @Override
    public void defineStored(String name, Query query) {
        String create = "CREATE OR REPLACE TABLE " + identifier(name) + " AS\n" + query.sql();
        withRoom(() -> {
            try (PreparedStatement statement = prepare(create, query.arguments())) {
                return statement.execute();
            } catch (SQLException e) {
                requireValid(query);
                throw DuckDbErrors.ofWrapped(e);
            }
        });
    }

    /** Not all that DuckDB holds can spill, so a step that runs out of memory runs again under the highest limit. */
    private <T> T withRoom(Supplier<T> step) {
        try {
            return step.get();
        } catch (JitlakeException e) {
            if (!DuckDbErrors.isOutOfMemory(e) || limit.equals(limit.raised())) {
                throw e;
            }
            limit = limit.raised();
            execute("SET memory_limit = " + quoted(limit.usual()));
            return step.get();
        }
    }

    @Override
    public void defineValues(String name, Values values) {
        execute(IntStream.range(0, values.columns().size())
                .mapToObj(i -> identifier(values.columns().get(i)) + " "
                        + values.types().get(i).sql())
                .collect(joining(", ", "CREATE OR REPLACE TABLE " + identifier(name) + " (", ")")));
        append(name, values);
    }

    @Override
    public String literal(String text) {
        return quoted(text);
    }

    @Override
    public Rows query(Query query) {
        return withRoom(() -> stream(query));
    }

    private Rows stream(Query query) {
        execute("BEGIN");
        Object own = new Object();
        try {
            PreparedStatement statement = prepare(query.sql(), query.arguments());
            return new DuckDbRows(statement, () -> requireWhole(query, own));
        } catch (SQLException e) {
            throw DuckDbErrors.of(e);
        } finally {
            streaming = own;
        }
    }

    /**
     * The driver takes an error in mid-stream for the end of the rows, and loses its message. The error does abort the
     * transaction, and the query then runs again with its rows discarded, for the message.
     */
    private void requireWhole(Query query, Object own) {
        try (Statement probe = connection.createStatement()) {
            if (own.equals(streaming) && probe.execute("SELECT 1")) {
                return;
            }
        } catch (SQLException aborted) {
            try (PreparedStatement again =
                    prepare("EXPLAIN ANALYZE\n" + SqlText.lastStatement(query.sql()), query.arguments())) {
                again.execute();
            } catch (SQLException e) {
                throw DuckDbErrors.ofWrapped(e);
            }
        }
        throw new JitlakeException("the result broke off before its end");
    }

    /** A connection has one query at a time. A commit of an aborted transaction rolls it back. */
    private void endStreaming() {
        if (streaming != null) {
            streaming = null;
            execute("COMMIT");
        }
    }

    @Override
    public long writeParquet(Query query, Path file) {
        return withRoom(() -> copy(query, file));
    }

    private long copy(Query query, Path file) {
        String select = SqlText.withoutTerminator(query.sql());
        try {
            String copy = "COPY (SELECT * " + exactIntegers(select, query.arguments()) + " FROM (\n" + select
                    + "\n)) TO "
                    + literal(file.toAbsolutePath().toString())
                    + " (FORMAT parquet, COMPRESSION zstd, USE_TMP_FILE false, ROW_GROUP_SIZE " + ROWS_IN_A_GROUP + ")";
            try (PreparedStatement statement = prepare(copy, query.arguments())) {
                return statement.executeLargeUpdate();
            }
        } catch (SQLException e) {
            requireValid(query);
            throw DuckDbErrors.ofWrapped(e);
        }
    }

    /** A query that ends too early would be blamed on the bracket after it. */
    private void requireValid(Query query) {
        try {
            prepare(query.sql(), query.arguments()).close();
        } catch (SQLException e) {
            throw DuckDbErrors.of(e);
        }
    }

    /** DuckDB writes a HUGEINT, which every sum of integers is, to Parquet as a double. */
    private String exactIntegers(String select, List<Object> arguments) throws SQLException {
        List<String> casts = new ArrayList<>();
        try (PreparedStatement statement = prepare("SELECT * FROM (\n" + select + "\n) LIMIT 0", arguments)) {
            ResultSetMetaData columns = statement.executeQuery().getMetaData();
            for (int i = 1; i <= columns.getColumnCount(); i++) {
                if (columns.getColumnTypeName(i).equals("HUGEINT")) {
                    String name = identifier(columns.getColumnLabel(i));
                    casts.add("CAST(" + name + " AS DECIMAL(38, 0)) AS " + name);
                }
            }
        }
        return casts.isEmpty() ? "" : "REPLACE (" + String.join(", ", casts) + ")";
    }

    @Override
    public void close() {
        try (connection) {
            if (schema != null) {
                execute("USE main; DROP SCHEMA " + schema + " CASCADE");
            }
        } catch (SQLException e) {
            throw DuckDbErrors.of(e);
        } finally {
            if (schema == null) {
                spill.delete();
            }
        }
    }

    private PreparedStatement prepare(String sql, List<Object> arguments) throws SQLException {
        endStreaming();
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int i = 0; i < arguments.size(); i++) {
            statement.setObject(i + 1, arguments.get(i));
        }
        return statement;
    }

    void append(String table, Values values) {
        endStreaming();
        try {
            DuckDbAppends.append(connection, Objects.requireNonNullElse(schema, "main"), table, values);
        } catch (SQLException e) {
            throw DuckDbErrors.of(e);
        }
    }

    void execute(String sql) {
        endStreaming();
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw DuckDbErrors.of(e);
        }
    }
}
