package dev.jitlake.jobs.duckdb;

import dev.jitlake.jobs.engine.Values;
import java.sql.Connection;
import java.sql.SQLException;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** Adds rows from Java to a table. */
final class DuckDbAppends {
    private DuckDbAppends() {}

    static void append(Connection connection, String schema, String table, Values values) throws SQLException {
        try (DuckDBAppender appender = connection.unwrap(DuckDBConnection.class).createAppender(schema, table)) {
            for (int i = 0; i < values.rows().size(); i++) {
                appender.beginRow();
                for (Object value : values.row(i)) {
                    append(appender, value);
                }
                appender.endRow();
            }
        }
    }

    private static DuckDBAppender append(DuckDBAppender appender, @Nullable Object value) throws SQLException {
        if (value instanceof String text) {
            return appender.append(text);
        } else if (value instanceof Long number) {
            return appender.append(number);
        } else if (value instanceof Integer number) {
            return appender.append(number);
        } else if (value instanceof Double number) {
            return appender.append(number);
        }
        return value instanceof Boolean truth ? appender.append(truth) : appender.appendNull();
    }
}
