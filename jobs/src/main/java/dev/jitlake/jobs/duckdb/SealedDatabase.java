package dev.jitlake.jobs.duckdb;

import dev.jitlake.jobs.engine.Query;
import dev.jitlake.jobs.engine.Values;
import dev.jitlake.jobs.result.Rows;
import dev.jitlake.schemas.ColumnType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A DuckDB with one table of rows from memory, whose queries can neither read nor write a file. */
public final class SealedDatabase implements AutoCloseable {
    /** Once it is sealed, its limit cannot be raised. */
    private final DuckDbEngine engine =
            new DuckDbEngine(MemoryLimit.ofEnvironment(DuckDbEngine.THREADS, 0).raised());

    private final String table;
    private final List<String> names;
    private final List<ColumnType> types;

    /** The columns have plain names, and stand in the order of each row's values. */
    public SealedDatabase(String table, Map<String, ColumnType> columns) {
        this.table = table;
        names = List.copyOf(columns.keySet());
        types = List.copyOf(columns.values());
        engine.defineValues(table, new Values(names, types, List.of()));
        engine.execute("SET enable_external_access = false; SET lock_configuration = true");
    }

    /** Adds rows of texts, numbers, booleans and nulls. */
    public void add(List<List<@Nullable Object>> rows) {
        engine.append(table, new Values(names, types, rows));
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
