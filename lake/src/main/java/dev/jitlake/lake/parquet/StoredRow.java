package dev.jitlake.lake.parquet;

import dev.jitlake.schemas.Column;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A row read back from a part. A column that the part is too old to have is null. */
public final class StoredRow {
    private final Map<String, Integer> positions;
    final @Nullable Object[] values;

    StoredRow(List<Column> columns) {
        positions = new HashMap<>();
        for (Column column : columns) {
            positions.put(column.name(), positions.size());
        }
        values = new Object[columns.size()];
    }

    public @Nullable String runId() {
        return (String) values[0];
    }

    public @Nullable String text(String column) {
        return (String) value(column);
    }

    public @Nullable Long number(String column) {
        return value(column) instanceof Number number ? number.longValue() : null;
    }

    public @Nullable Instant instant(String column) {
        return (Instant) value(column);
    }

    public Map<String, String> textMap(String column) {
        Map<String, String> texts = new TreeMap<>();
        if (value(column) instanceof Map<?, ?> map) {
            map.forEach((key, value) -> texts.put((String) key, (String) value));
        }
        return texts;
    }

    /** Changes the row before it is copied. */
    public void set(String column, @Nullable Object value) {
        values[position(column)] = value;
    }

    @Nullable
    Object value(String column) {
        return values[position(column)];
    }

    private int position(String column) {
        return Objects.requireNonNull(positions.get(column), column);
    }
}
