package dev.jitlake.lake.parquet;

import com.google.gson.JsonArray;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import dev.jitlake.schemas.Column;
import dev.jitlake.schemas.ColumnType;
import dev.jitlake.schemas.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;

/** Derives a table's Parquet schema. Every column is optional, so that a rewrite can carry rows older than a column. */
final class ParquetSchemas {
    private ParquetSchemas() {}

    static MessageType of(Table table) {
        List<Type> fields = new ArrayList<>();
        for (Column column : table.columns()) {
            fields.add(field(column.type(), column.name()));
        }
        return new MessageType(table.sqlName(), fields);
    }

    /** Tells pandas which 64-bit integers can be NULL. It would make them doubles, and so round the ids. */
    static Map<String, String> footerOf(Table table) {
        JsonArray columns = new JsonArray();
        for (Column column : table.columns()) {
            if (column.type() == ColumnType.LONG && column.nullable()) {
                JsonObject entry = new JsonObject();
                entry.addProperty("name", column.name());
                entry.addProperty("field_name", column.name());
                entry.addProperty("pandas_type", "int64");
                entry.addProperty("numpy_type", "Int64");
                entry.add("metadata", JsonNull.INSTANCE);
                columns.add(entry);
            }
        }
        JsonObject pandas = new JsonObject();
        pandas.add("index_columns", new JsonArray());
        pandas.add("column_indexes", new JsonArray());
        pandas.add("columns", columns);
        return columns.isEmpty() ? Map.of() : Map.of("pandas", pandas.toString());
    }

    private static Type field(ColumnType type, String name) {
        return switch (type) {
            case STRING ->
                Types.optional(PrimitiveTypeName.BINARY)
                        .as(LogicalTypeAnnotation.stringType())
                        .named(name);
            case INT -> Types.optional(PrimitiveTypeName.INT32).named(name);
            case LONG -> Types.optional(PrimitiveTypeName.INT64).named(name);
            case DOUBLE -> Types.optional(PrimitiveTypeName.DOUBLE).named(name);
            case BOOLEAN -> Types.optional(PrimitiveTypeName.BOOLEAN).named(name);
            case TIMESTAMP ->
                Types.optional(PrimitiveTypeName.INT64)
                        .as(LogicalTypeAnnotation.timestampType(true, LogicalTypeAnnotation.TimeUnit.MICROS))
                        .named(name);
            case STRING_MAP -> map(ColumnType.STRING, name);
            case DOUBLE_MAP -> map(ColumnType.DOUBLE, name);
        };
    }

    private static Type map(ColumnType valueType, String name) {
        Type key = Types.required(PrimitiveTypeName.BINARY)
                .as(LogicalTypeAnnotation.stringType())
                .named("key");
        return Types.optionalMap().key(key).value(field(valueType, "value")).named(name);
    }
}
