package dev.jitlake.jobs;

import dev.jitlake.jobs.Result.Line;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The answer that is a small table in memory. */
record TableAnswer(Engine engine, Result table) implements Answer {
    @Override
    public Rows rows() {
        return table.rows();
    }

    @Override
    public long writeParquet(Path file) {
        StringJoiner rows = new StringJoiner(", ");
        // VALUES cannot be empty, so an empty table is one row that is filtered out.
        rows.setEmptyValue(
                "(" + String.join(", ", Collections.nCopies(table.columns().size(), "NULL")) + ")");
        for (Line line : table.lines()) {
            StringJoiner cells = new StringJoiner(", ", "(", ")");
            line.values().forEach(value -> cells.add(literal(value)));
            rows.add(cells.toString());
        }
        String sql = "SELECT * FROM (VALUES " + rows + ") t(" + String.join(", ", table.columns()) + ") WHERE "
                + !table.lines().isEmpty();
        return engine.writeParquet(Query.of(sql), file);
    }

    /** Binding thousands of values takes DuckDB several times as long as parsing them. */
    private String literal(@Nullable Object value) {
        if (value instanceof String text) {
            return engine.literal(text);
        } else if (value instanceof Long) {
            return "CAST(" + value + " AS BIGINT)";
        } else if (value instanceof Double) {
            return "CAST('" + value + "' AS DOUBLE)";
        }
        return String.valueOf(value);
    }

    @Override
    public List<Note> notes(long rowCount) {
        return table.notes();
    }
}
