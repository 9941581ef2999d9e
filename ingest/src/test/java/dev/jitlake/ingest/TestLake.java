package dev.jitlake.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.catalog.FileEntry;
import dev.jitlake.ingest.exec.Cluster;
import dev.jitlake.ingest.scan.Stores;
import dev.jitlake.lake.Lake;
import dev.jitlake.lake.log.Commit;
import dev.jitlake.lake.log.Snapshot;
import dev.jitlake.lake.parquet.PartWriter;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.schemas.FileRow;
import dev.jitlake.schemas.Table;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Properties;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A lake in a test's folder, read back by DuckDB. */
public final class TestLake {
    public final Lake lake;
    private final List<Lake> further = new ArrayList<>();
    private Cluster cluster;

    public TestLake(Path folder) {
        this(Lake.at(folder));
    }

    public TestLake(Lake lake) {
        this.lake = lake;
    }

    /** Ingests each path into a lake of its own, and reads them as one. The files of one process then stay several runs. */
    public static TestLake apart(Path folder, List<Path> paths) {
        TestLake all = new TestLake(folder.resolve("0"));
        for (Path path : paths) {
            TestLake own = new TestLake(folder.resolve(Integer.toString(all.further.size() + 1)));
            own.ingest(path);
            all.further.add(own.lake);
        }
        return all;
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

    /** Gives the files of runs another {@code affinity}, as an earlier release would have stored it. */
    void storeAffinity(Function<FileRow, String> affinity) {
        Snapshot base = lake.snapshot();
        try (PartWriter writer = lake.newPart(Table.FILES)) {
            base.parts(Table.FILES)
                    .forEach(part -> lake.read(part, stored -> {
                        FileRow row = FileEntry.of(stored).row();
                        row.affinity = stored.runId() == null ? row.affinity : affinity.apply(row);
                        writer.add(stored.runId(), row);
                    }));
            List<String> old = base.parts(Table.FILES).stream().map(Part::path).toList();
            lake.tryCommit(base, new Commit("test", Instant.now(), List.of(writer.finish()), old));
        }
    }

    /** The rows of a query, each as its cells joined by {@code |}. */
    public List<String> rows(String sql) {
        Properties offline = new Properties();
        offline.setProperty("autoinstall_known_extensions", "false");
        offline.setProperty("autoload_known_extensions", "false");
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:", offline);
                Statement statement = duckDb.createStatement()) {
            for (Table table : Table.values()) {
                if (sql.contains(table.sqlName())) {
                    statement.execute(definition(table));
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
                    + (table == Table.RUNS ? "EXCLUDE (ingested_at, reader_version)" : "") + " FROM " + table.sqlName()
                    + ") t");
        }
        return rows(String.join(" UNION ALL ", queries) + " ORDER BY 1");
    }

    private String definition(Table table) {
        List<String> parts = Stream.concat(Stream.of(lake), further.stream())
                .flatMap(one -> one.snapshot().parts(table).stream().map(one::location))
                .toList();
        if (parts.isEmpty()) {
            return table.columns().stream()
                    .map(column -> '"' + column.name() + "\" " + column.type().sql())
                    .collect(Collectors.joining(", ", "CREATE TABLE " + table.sqlName() + " (", ")"));
        }
        return parts.stream()
                .map(part -> "'" + part.replace("'", "''") + "'")
                .collect(Collectors.joining(", ", "CREATE VIEW " + table.sqlName() + " AS FROM read_parquet([", "])"));
    }
}
