package dev.jitlake.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.lake.Lake;
import dev.jitlake.lake.Part;
import dev.jitlake.lake.Snapshot;
import dev.jitlake.schemas.Table;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Properties;
import java.util.stream.Collectors;

/** A lake in a test's folder, read back by DuckDB. */
public final class TestLake {
    public final Lake lake;
    private Cluster cluster;

    public TestLake(Path folder) {
        this(Lake.at(folder));
    }

    public TestLake(Lake lake) {
        this.lake = lake;
    }

    TestLake on(Cluster other) {
        cluster = other;
        return this;
    }

    public IngestSummary ingest(Path... paths) {
        return ingest(IngestOptions.defaults(), paths);
    }

    public IngestSummary ingest(IngestOptions options, Path... paths) {
        Ingest ingest =
                cluster == null ? new Ingest(lake, options) : new Ingest(lake, options, Stores.local(), cluster);
        return ingest.run(List.of(paths));
    }

    /** The rows of a query, each as its cells joined by {@code |}. */
    public List<String> rows(String sql) {
        Properties offline = new Properties();
        offline.setProperty("autoinstall_known_extensions", "false");
        offline.setProperty("autoload_known_extensions", "false");
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:", offline);
                Statement statement = duckDb.createStatement()) {
            Snapshot snapshot = lake.snapshot();
            for (Table table : Table.values()) {
                if (sql.contains(table.sqlName())) {
                    statement.execute(definition(table, snapshot.parts(table)));
                }
            }
            List<String> rows = new ArrayList<>();
            try (ResultSet result = statement.executeQuery(sql)) {
                int columns = result.getMetaData().getColumnCount();
                while (result.next()) {
                    List<String> cells = new ArrayList<>();
                    for (int i = 1; i <= columns; i++) {
                        cells.add(String.valueOf(result.getObject(i)));
                    }
                    rows.add(String.join("|", cells));
                }
            }
            return rows;
        } catch (SQLException e) {
            throw new AssertionError(sql, e);
        }
    }

    /** The one row of a query. */
    public String row(String sql) {
        List<String> rows = rows(sql);
        assertThat(rows).as(sql).hasSize(1);
        return rows.get(0);
    }

    /** The count and a digest of the rows of every table but {@code files}: equal lakes give equal lists. */
    public List<String> digest() {
        List<String> queries = new ArrayList<>();
        for (Table table : EnumSet.complementOf(EnumSet.of(Table.FILES))) {
            queries.add("SELECT '" + table.sqlName() + "', count(*), sum(hash(t)) FROM (SELECT * "
                    + (table == Table.RUNS ? "EXCLUDE (ingested_at)" : "") + " FROM " + table.sqlName() + ") t");
        }
        return rows(String.join(" UNION ALL ", queries) + " ORDER BY 1");
    }

    private String definition(Table table, List<Part> parts) {
        if (parts.isEmpty()) {
            return table.columns().stream()
                    .map(column -> '"' + column.name() + "\" " + column.type().sql())
                    .collect(Collectors.joining(", ", "CREATE TABLE " + table.sqlName() + " (", ")"));
        }
        return parts.stream()
                .map(part -> "'" + lake.location(part).replace("'", "''") + "'")
                .collect(Collectors.joining(", ", "CREATE VIEW " + table.sqlName() + " AS FROM read_parquet([", "])"));
    }
}
