package dev.jitlake.jobs.engine;

import static java.util.stream.Collectors.joining;

import dev.jitlake.schemas.ColumnType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A table of numbers, texts, booleans and nulls from Java. An engine takes it far faster than it parses literals. */
public record Values(
        List<String> columns, List<ColumnType> types, List<? extends List<? extends @Nullable Object>> rows) {
    private static final List<ColumnType> NARROWEST_FIRST =
            List.of(ColumnType.BOOLEAN, ColumnType.INT, ColumnType.LONG, ColumnType.DOUBLE, ColumnType.STRING);

    /** Each column has the narrowest type that holds its values. One of NULLs alone is of integers, as in SQL. */
    public static Values of(List<String> columns, List<? extends List<? extends @Nullable Object>> rows) {
        List<ColumnType> types = IntStream.range(0, columns.size())
                .mapToObj(column -> rows.stream()
                        .<@Nullable Object>map(row -> row.get(column))
                        .filter(Objects::nonNull)
                        .map(Values::typeOf)
                        .max(Comparator.comparingInt(NARROWEST_FIRST::indexOf))
                        .orElse(ColumnType.INT))
                .toList();
        return new Values(columns, types, rows);
    }

    public static Values ofTexts(List<String> columns, List<? extends List<? extends @Nullable String>> rows) {
        return new Values(columns, Collections.nCopies(columns.size(), ColumnType.STRING), rows);
    }

    private static ColumnType typeOf(Object value) {
        if (value instanceof Double || value instanceof Float || value instanceof BigDecimal) {
            return ColumnType.DOUBLE;
        } else if (value instanceof Number) {
            return value instanceof Integer ? ColumnType.INT : ColumnType.LONG;
        }
        return value instanceof Boolean ? ColumnType.BOOLEAN : ColumnType.STRING;
    }

    /** A row's values, each of exactly the class that goes with its column's type. */
    public List<@Nullable Object> row(int index) {
        List<@Nullable Object> row = new ArrayList<>(types.size());
        for (Object value : rows.get(index)) {
            row.add(value == null ? null : as(types.get(row.size()), value));
        }
        return row;
    }

    private static Object as(ColumnType type, Object value) {
        return switch (type) {
            case STRING -> value.toString();
            case BOOLEAN -> (Boolean) value;
            case INT -> ((Number) value).intValue();
            case LONG -> ((Number) value).longValue();
            case DOUBLE -> ((Number) value).doubleValue();
            case TIMESTAMP, STRING_MAP, DOUBLE_MAP -> throw new IllegalArgumentException("cannot hold a " + type);
        };
    }

    /** The table as a query, for a script. */
    public String query(UnaryOperator<String> literal) {
        // VALUES cannot be empty, so an empty table is one row that is filtered out.
        List<? extends List<? extends @Nullable Object>> some =
                rows.isEmpty() ? List.of(Collections.<@Nullable Object>nCopies(columns.size(), null)) : rows;
        String all = some.stream()
                .map(row -> IntStream.range(0, types.size())
                        .mapToObj(i -> textOf(row.get(i), types.get(i), literal))
                        .collect(joining(", ", "(", ")")))
                .collect(joining(", "));
        return "SELECT * FROM (VALUES " + all + ") t(" + SqlText.identifiers(columns) + ") WHERE " + !rows.isEmpty();
    }

    private static String textOf(@Nullable Object value, ColumnType type, UnaryOperator<String> literal) {
        String text = value == null ? "NULL" : literal.apply(value.toString());
        // Spark takes no VARCHAR without a length.
        return value instanceof String
                ? text
                : "CAST(" + text + " AS " + (type == ColumnType.STRING ? "STRING" : type.sql()) + ")";
    }
}
