package dev.jitlake.lake.mirror;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.schemas.ColumnType;
import dev.jitlake.schemas.Table;
import java.time.Instant;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One version of a Delta log, an action to a line. It holds no value of any row, so a purge need not touch it. */
final class DeltaJson {
    private static final String COMMIT_INFO = """
            {"commitInfo":{"timestamp":%s,"operation":"WRITE","operationParameters":{},"engineInfo":"jitlake",\
            "jitlake":{"commit":%s,"columns":%s,"digest":"%s"}}}
            """;

    /** Any reader may read. A writer must know the feature "jitlake", so none can add rows or vacuum a tag's parts. */
    private static final String PROTOCOL = """
            {"protocol":{"minReaderVersion":1,"minWriterVersion":7,"writerFeatures":["jitlake"]}}
            """;

    private static final String METADATA = """
            {"metaData":{"id":"%s","name":"%s","format":{"provider":"parquet","options":{}},"schemaString":%s,\
            "partitionColumns":[],"configuration":{},"createdTime":%s}}
            """;
    private static final String FIELD = """
            {"name":"%s","type":%s,"nullable":true,"metadata":{}}""";
    private static final String MAP = """
            {"type":"map","keyType":"string","valueType":"%s","valueContainsNull":true}""";
    private static final String ADD = """
            {"add":{"path":%s,"partitionValues":{},"size":%s,"dataChange":true,"modificationTime":%s,\
            "stats":"{\\"numRecords\\":%s}"}}
            """;
    private static final String REMOVE = """
            {"remove":{"path":%s,"partitionValues":{},"size":%s,"dataChange":true,"deletionTimestamp":%s,\
            "extendedFileMetadata":true}}
            """;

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
        lines.append(COMMIT_INFO.formatted(millis, origin.commit, origin.columns, origin.digest));
    }

    void protocol() {
        lines.append(PROTOCOL);
    }

    void schema(Table table, UUID id) {
        String schema = table.columns().stream()
                .map(column -> FIELD.formatted(column.name(), typeOf(column.type())))
                .collect(Collectors.joining(",", "{\"type\":\"struct\",\"fields\":[", "]}"));
        lines.append(METADATA.formatted(id, table.sqlName(), new JsonPrimitive(schema), millis));
    }

    private static String typeOf(ColumnType type) {
        return switch (type) {
            case STRING, LONG, DOUBLE, BOOLEAN, TIMESTAMP -> '"' + type.name().toLowerCase(Locale.ROOT) + '"';
            case INT -> "\"integer\"";
            case STRING_MAP -> MAP.formatted("string");
            case DOUBLE_MAP -> MAP.formatted("double");
        };
    }

    void add(Part part) {
        lines.append(ADD.formatted(new JsonPrimitive(part.name()), part.bytes(), millis, part.rows()));
    }

    void remove(Part part) {
        lines.append(REMOVE.formatted(new JsonPrimitive(part.name()), part.bytes(), millis));
    }

    byte[] bytes() {
        return lines.toString().getBytes(UTF_8);
    }

    /** Null if the version is damaged, or not jitlake's. */
    static @Nullable Origin originOf(byte[] version) {
        try {
            String first = new String(version, UTF_8).lines().findFirst().orElseThrow();
            JsonObject ours = parse(first).getAsJsonObject("commitInfo").getAsJsonObject("jitlake");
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
