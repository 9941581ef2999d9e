package dev.jitlake.schemas;

import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A column, derived from a field of a {@link Row} class. */
public final class Column {
    /** The first column of every table. */
    public static final String RUN_ID = "run_id";

    private final Table table;
    private final String name;
    private final ColumnType type;
    private final @Nullable Field field;

    /** The {@code run_id} column of a table. */
    Column(Table table) {
        this.table = table;
        this.name = RUN_ID;
        this.type = ColumnType.STRING;
        this.field = null;
    }

    Column(Table table, Field field) {
        this.table = table;
        this.name = snakeCase(field.getName());
        this.type = typeOf(field);
        this.field = field;
    }

    public String name() {
        return name;
    }

    public ColumnType type() {
        return type;
    }

    public boolean nullable() {
        return field == null ? table == Table.FILES : field.getAnnotatedType().isAnnotationPresent(Nullable.class);
    }

    /** What the column holds and what NULL means in it. */
    public String meaning() {
        if (field != null) {
            return field.getAnnotation(Meaning.class).value();
        }
        return table == Table.FILES ? "The run that the file belongs to. NULL if it gave none." : "The run.";
    }

    public Encoded.As encoding() {
        Encoded encoded = field == null ? null : field.getAnnotation(Encoded.class);
        return encoded == null ? Encoded.As.DICTIONARY : encoded.value();
    }

    /** The field behind any column but {@code run_id}. */
    public Field field() {
        return Objects.requireNonNull(field);
    }

    /** The text under which an enum constant is stored. */
    public static String textOf(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    private static ColumnType typeOf(Field field) {
        Class<?> type = field.getType();
        if (type == String.class || type.isEnum()) {
            return ColumnType.STRING;
        } else if (type == int.class || type == Integer.class) {
            return ColumnType.INT;
        } else if (type == long.class || type == Long.class) {
            return ColumnType.LONG;
        } else if (type == double.class || type == Double.class) {
            return ColumnType.DOUBLE;
        } else if (type == boolean.class || type == Boolean.class) {
            return ColumnType.BOOLEAN;
        } else if (type == Instant.class) {
            return ColumnType.TIMESTAMP;
        } else if (type == Map.class && field.getGenericType() instanceof ParameterizedType map) {
            return Double.class.equals(map.getActualTypeArguments()[1]) ? ColumnType.DOUBLE_MAP : ColumnType.STRING_MAP;
        }
        throw new IllegalArgumentException("no column type for " + field);
    }

    private static String snakeCase(String camelCase) {
        StringBuilder name = new StringBuilder();
        for (int i = 0; i < camelCase.length(); i++) {
            char c = camelCase.charAt(i);
            if (Character.isUpperCase(c)) {
                name.append('_');
            }
            name.append(Character.toLowerCase(c));
        }
        return name.toString();
    }
}
