package dev.jitlake.jobs;

import dev.jitlake.jobs.Result.Line;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;

/** The answer that is a small table in memory. */
record TableAnswer(Engine engine, Result table) implements Answer {
    @Override
    public Rows rows() {
        return table.rows();
    }

    @Override
    public long writeParquet(Path file) {
        List<Object> arguments = new ArrayList<>();
        StringJoiner rows = new StringJoiner(", ");
        // VALUES cannot be empty, so an empty table is one row that is filtered out.
        rows.setEmptyValue(
                "(" + String.join(", ", Collections.nCopies(table.columns().size(), "NULL")) + ")");
        for (Line line : table.lines()) {
            StringJoiner cells = new StringJoiner(", ", "(", ")");
            for (Object value : line.values()) {
                cells.add(value == null ? "NULL" : "?");
                if (value != null) {
                    arguments.add(value);
                }
            }
            rows.add(cells.toString());
        }
        String sql = "SELECT * FROM (VALUES " + rows + ") t(" + String.join(", ", table.columns()) + ") WHERE "
                + !table.lines().isEmpty();
        return engine.writeParquet(new Query(sql, arguments), file);
    }

    @Override
    public List<String> notes(long rowCount) {
        return table.notes();
    }
}
