package dev.jitlake.jobs.duckdb;

import dev.jitlake.jobs.result.Rows;
import java.sql.Array;
import java.sql.Blob;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.duckdb.DuckDBStruct;
import org.jspecify.annotations.Nullable;

/** A DuckDB result, fetched as it is read, with the driver's own types turned into the few that {@link Rows} allows. */
final class DuckDbRows implements Rows {
    private final PreparedStatement statement;
    private final Runnable requireWhole;
    private final @Nullable ResultSet results;
    private final List<String> columns;
    private boolean hasEnded;

    /** @param requireWhole throws if the rows ended before the query did */
    DuckDbRows(PreparedStatement statement, Runnable requireWhole) throws SQLException {
        this.statement = statement;
        this.requireWhole = requireWhole;
        this.results = statement.execute() ? statement.getResultSet() : null;
        List<String> names = new ArrayList<>();
        if (results != null) {
            ResultSetMetaData metadata = results.getMetaData();
            for (int i = 1; i <= metadata.getColumnCount(); i++) {
                names.add(metadata.getColumnLabel(i));
            }
        }
        this.columns = new ColumnNames(names);
    }

    @Override
    public List<String> columns() {
        return columns;
    }

    @Override
    public @Nullable List<@Nullable Object> next() {
        try {
            if (results == null || !advance(results)) {
                return null;
            }
            List<@Nullable Object> row = new ArrayList<>(columns.size());
            for (int i = 1; i <= columns.size(); i++) {
                row.add(plain(results.getObject(i)));
            }
            return row;
        } catch (SQLException e) {
            throw DuckDbErrors.of(e);
        }
    }

    private boolean advance(ResultSet stream) throws SQLException {
        boolean hasRow = false;
        try {
            hasRow = !hasEnded && stream.next();
        } finally {
            if (!hasRow && !hasEnded) {
                requireWhole.run();
                hasEnded = true;
            }
        }
        return hasRow;
    }

    @Override
    public void close() {
        try {
            statement.close();
        } catch (SQLException e) {
            throw DuckDbErrors.of(e);
        }
    }

    private static @Nullable Object plain(@Nullable Object value) throws SQLException {
        if (value == null || value instanceof Number || value instanceof String || value instanceof Boolean) {
            return value;
        } else if (value instanceof OffsetDateTime time) {
            return time.toInstant();
        } else if (value instanceof Timestamp time) {
            return time.toLocalDateTime().toString();
        } else if (value instanceof DuckDBStruct struct) {
            return plain(struct.getMap());
        } else if (value instanceof Map<?, ?> map) {
            Map<String, @Nullable Object> entries = new LinkedHashMap<>();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                entries.put(String.valueOf(plain(entry.getKey())), plain(entry.getValue()));
            }
            return entries;
        } else if (value instanceof Array array) {
            List<@Nullable Object> elements = new ArrayList<>();
            for (Object element : (Object[]) array.getArray()) {
                elements.add(plain(element));
            }
            return elements;
        } else if (value instanceof Blob blob) {
            return HexFormat.of().formatHex(blob.getBytes(1, (int) blob.length()));
        }
        return value.toString();
    }
}
