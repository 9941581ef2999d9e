package dev.jitlake.jobs;

import dev.jitlake.schemas.JitlakeException;
import java.lang.reflect.Method;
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
import java.util.function.Function;
import org.duckdb.DuckDBResultSet;
import org.duckdb.DuckDBStruct;
import org.jspecify.annotations.Nullable;

/** A DuckDB result, fetched as it is read, with the driver's own types turned into the few that {@link Rows} allows. */
final class DuckDbRows implements Rows {
    private static final String CLOSED_IN_ORDER = "closed pending query result";

    private final PreparedStatement statement;
    private final Function<SQLException, JitlakeException> causeOfBreak;
    private final @Nullable ResultSet results;
    private final List<String> columns = new ArrayList<>();
    private boolean hasEnded;

    DuckDbRows(PreparedStatement statement, Function<SQLException, JitlakeException> causeOfBreak) throws SQLException {
        this.statement = statement;
        this.causeOfBreak = causeOfBreak;
        this.results = statement.execute() ? statement.getResultSet() : null;
        if (results != null) {
            ResultSetMetaData metadata = results.getMetaData();
            for (int i = 1; i <= metadata.getColumnCount(); i++) {
                columns.add(metadata.getColumnLabel(i));
            }
        }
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

    private boolean advance(ResultSet stream) {
        try {
            if (!hasEnded && !stream.next()) {
                requireWhole(stream);
                hasEnded = true;
            }
            return !hasEnded;
        } catch (SQLException e) {
            throw causeOfBreak.apply(e);
        }
    }

    /**
     * The driver takes an error in mid-stream for the end of the rows. Only one more fetch tells the two apart, and it has
     * no public way to that.
     */
    private static void requireWhole(ResultSet stream) throws SQLException {
        try {
            Method fetch = DuckDBResultSet.class.getDeclaredMethod("fetchChunk");
            fetch.setAccessible(true);
            fetch.invoke(stream);
        } catch (ReflectiveOperationException e) {
            if (!(e.getCause() instanceof SQLException refusal)) {
                throw new LinkageError("this version of DuckDB's driver cannot tell whether a result is whole", e);
            } else if (!String.valueOf(refusal.getMessage()).endsWith(CLOSED_IN_ORDER)) {
                throw refusal;
            }
        }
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
