package dev.jitlake.jobs.duckdb;

import static java.util.stream.Collectors.joining;

import dev.jitlake.schemas.Column;
import dev.jitlake.schemas.Table;
import java.util.List;

/** Texts in DuckDB's dialect. */
public final class DuckDbSql {
    private DuckDbSql() {}

    /** The rows of some Parquet files, with all the declared columns of their table. */
    public static String tableQuery(Table table, List<String> files) {
        List<Column> columns = table.columns();
        // The empty branch supplies the columns that no file has yet.
        String source = columns.stream()
                .map(column -> "CAST(NULL AS " + column.type().sql() + ") AS " + identifier(column.name()))
                .collect(joining(", ", "SELECT ", " WHERE false"));
        if (!files.isEmpty()) {
            source += files.stream()
                    .map(file -> quoted(withoutWildcards(file)))
                    .collect(joining(
                            ", ",
                            " UNION ALL BY NAME SELECT * FROM read_parquet([",
                            "], union_by_name = true, hive_partitioning = false)"));
        }
        String names = columns.stream().map(column -> identifier(column.name())).collect(joining(", "));
        return "SELECT " + names + " FROM (" + source + ")";
    }

    /** A NUL would end the statement. */
    public static String quoted(String text) {
        return "'" + text.replace("'", "''").replace("\0", "' || chr(0) || '") + "'";
    }

    static String identifier(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** DuckDB reads every path as a glob, and has no switch against that. */
    private static String withoutWildcards(String path) {
        return path.replaceAll("[*?\\[]", "[$0]");
    }
}
