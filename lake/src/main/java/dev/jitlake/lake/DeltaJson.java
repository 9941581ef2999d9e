package dev.jitlake.lake;

import org.jspecify.annotations.Nullable;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import dev.jitlake.schemas.Column;
import dev.jitlake.schemas.ColumnType;
import dev.jitlake.schemas.Table;
import java.time.Instant;
import java.util.Set;
import java.util.UUID;

/** One version of a Delta log, an action to a line. It holds no value of any row, so a purge need not touch it. */
final class DeltaJson {
    private static final String OURS = "jitlake";

    /**
     * What a version stands for, kept in its {@code commitInfo}.
     *
     * @param commit the lake's commit whose rows it has
     * @param columns how many columns its schema has
     * @param digest of the paths of its parts
     */
    record Origin(long commit, int columns, String digest) {}

    private final StringBuilder lines = new StringBuilder();
    private final long millis;

    DeltaJson(Origin origin, Instant at) {
        millis = at.toEpochMilli();
        JsonObject ours = new JsonObject();
        ours.addProperty("commit", origin.commit);
        ours.addProperty("columns", origin.columns);
        ours.addProperty("digest", origin.digest);
        JsonObject info = new JsonObject();
        info.addProperty("timestamp", millis);
        info.addProperty("operation", "WRITE");
        info.add("operationParameters", new JsonObject());
        info.addProperty("engineInfo", OURS);
        info.add(OURS, ours);
        action("commitInfo", info);
    }

    /** Any reader may read. A writer must know the feature "jitlake", so none can add rows or vacuum a tag's parts. */
    void protocol() {
        JsonArray features = new JsonArray();
        features.add(OURS);
        JsonObject protocol = new JsonObject();
        protocol.addProperty("minReaderVersion", 1);
        protocol.addProperty("minWriterVersion", 7);
        protocol.add("writerFeatures", features);
        action("protocol", protocol);
    }

    void schema(Table table, UUID id) {
        JsonArray fields = new JsonArray();
        for (Column column : table.columns()) {
            JsonObject field = new JsonObject();
            field.addProperty("name", column.name());
            field.add("type", typeOf(column.type()));
            field.addProperty("nullable", true);
            field.add("metadata", new JsonObject());
            fields.add(field);
        }
        JsonObject schema = new JsonObject();
        schema.addProperty("type", "struct");
        schema.add("fields", fields);
        JsonObject format = new JsonObject();
        format.addProperty("provider", "parquet");
        format.add("options", new JsonObject());
        JsonObject metadata = new JsonObject();
        metadata.addProperty("id", id.toString());
        metadata.addProperty("name", table.sqlName());
        metadata.add("format", format);
        metadata.addProperty("schemaString", schema.toString());
        metadata.add("partitionColumns", new JsonArray());
        metadata.add("configuration", new JsonObject());
        metadata.addProperty("createdTime", millis);
        action("metaData", metadata);
    }

    private static JsonElement typeOf(ColumnType type) {
        return switch (type) {
            case STRING -> new JsonPrimitive("string");
            case INT -> new JsonPrimitive("integer");
            case LONG -> new JsonPrimitive("long");
            case DOUBLE -> new JsonPrimitive("double");
            case BOOLEAN -> new JsonPrimitive("boolean");
            case TIMESTAMP -> new JsonPrimitive("timestamp");
            case STRING_MAP -> mapOf(ColumnType.STRING);
            case DOUBLE_MAP -> mapOf(ColumnType.DOUBLE);
        };
    }

    private static JsonObject mapOf(ColumnType values) {
        JsonObject map = new JsonObject();
        map.addProperty("type", "map");
        map.add("keyType", typeOf(ColumnType.STRING));
        map.add("valueType", typeOf(values));
        map.addProperty("valueContainsNull", true);
        return map;
    }

    void add(Part part) {
        JsonObject stats = new JsonObject();
        stats.addProperty("numRecords", part.rows());
        JsonObject add = file(part);
        add.addProperty("modificationTime", millis);
        add.addProperty("stats", stats.toString());
        action("add", add);
    }

    void remove(Part part) {
        JsonObject remove = file(part);
        remove.addProperty("deletionTimestamp", millis);
        remove.addProperty("extendedFileMetadata", true);
        action("remove", remove);
    }

    private static JsonObject file(Part part) {
        JsonObject file = new JsonObject();
        file.addProperty("path", part.name());
        file.add("partitionValues", new JsonObject());
        file.addProperty("size", part.bytes());
        file.addProperty("dataChange", true);
        return file;
    }

    private void action(String kind, JsonObject content) {
        JsonObject action = new JsonObject();
        action.add(kind, content);
        lines.append(action).append('\n');
    }

    byte[] bytes() {
        return lines.toString().getBytes(UTF_8);
    }

    /** Null if the version is damaged, or not jitlake's. */
    static @Nullable Origin originOf(byte[] version) {
        try {
            String first = new String(version, UTF_8).lines().findFirst().orElseThrow();
            JsonObject ours = parse(first).getAsJsonObject("commitInfo").getAsJsonObject(OURS);
            return new Origin(
                    ours.get("commit").getAsLong(),
                    ours.get("columns").getAsInt(),
                    ours.get("digest").getAsString());
        } catch (RuntimeException e) {
            return null;
        }
    }

    /** Applies a version to the names of the files before it, and tells whether it could be read. */
    static boolean replay(byte[] version, Set<String> names) {
        try {
            for (String line : new String(version, UTF_8).lines().toList()) {
                JsonObject action = parse(line);
                if (action.has("add")) {
                    names.add(action.getAsJsonObject("add").get("path").getAsString());
                } else if (action.has("remove")) {
                    names.remove(action.getAsJsonObject("remove").get("path").getAsString());
                }
            }
            return originOf(version) != null;
        } catch (RuntimeException e) {
            return false;
        }
    }

    private static JsonObject parse(String line) {
        return JsonParser.parseString(line).getAsJsonObject();
    }
}
