package dev.jitlake.jobs.duckdb;

import static java.util.stream.Collectors.joining;

import dev.jitlake.jobs.engine.Query;
import dev.jitlake.jobs.result.Rows;
import dev.jitlake.schemas.ColumnType;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.duckdb.DuckDBAppender;
import org.jspecify.annotations.Nullable;

/** A DuckDB with one table of rows from memory, whose queries can neither read nor write a file. */
public final class SealedDatabase implements AutoCloseable {
    private final DuckDbEngine engine = new DuckDbEngine();
    private final String table;
    private final List<ColumnType> types;

    /** The columns have plain names, and stand in the order of each row's values. */
    public SealedDatabase(String table, Map<String, ColumnType> columns) {
        this.table = table;
        types = List.copyOf(columns.values());
        engine.execute(columns.entrySet().stream()
                .map(column -> '"' + column.getKey() + "\" " + column.getValue().sql())
                .collect(joining(", ", "CREATE TABLE " + table + " (", ")")));
        engine.execute("SET enable_external_access = false; SET lock_configuration = true");
    }

    /** Adds rows of texts, numbers, booleans and nulls. */
    public void add(List<List<@Nullable Object>> rows) {
        try (DuckDBAppender appender = engine.appender(table)) {
            for (List<@Nullable Object> row : rows) {
                appender.beginRow();
                for (int i = 0; i < types.size(); i++) {
                    append(appender, types.get(i), row.get(i));
                }
                appender.endRow();
            }
        } catch (SQLException e) {
            throw DuckDbErrors.of(e);
        }
    }

    private static DuckDBAppender append(DuckDBAppender appender, ColumnType type, @Nullable Object value)
            throws SQLException {
        if (value == null) {
            return appender.appendNull();
        }
        return switch (type) {
            case STRING -> appender.append((String) value);
            case BOOLEAN -> appender.append((Boolean) value);
            case INT -> appender.append(((Number) value).intValue());
            case LONG -> appender.append(((Number) value).longValue());
            case DOUBLE -> appender.append(((Number) value).doubleValue());
            case TIMESTAMP, STRING_MAP, DOUBLE_MAP -> throw new IllegalArgumentException("cannot append a " + type);
        };
    }

    /** Removes the rows that have one of some numbers in a column. */
    public void remove(String column, List<Integer> values) {
        if (!values.isEmpty()) {
            engine.execute("DELETE FROM " + table + " WHERE " + column + " IN (SELECT unnest(" + values + "))");
        }
    }

    public Rows query(String sql) {
        return engine.query(Query.of(sql));
    }

    @Override
    public void close() {
        engine.close();
    }
}
