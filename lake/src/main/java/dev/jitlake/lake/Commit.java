package dev.jitlake.lake;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * One entry of the log: the parts that it adds, and the paths of those that it removes.
 *
 * @param operation what the writer was doing, such as {@code ingest}
 */
public record Commit(String operation, Instant at, List<Part> add, List<String> remove) {
    byte[] toJson() {
        JsonArray added = new JsonArray();
        for (Part part : add) {
            JsonObject json = new JsonObject();
            json.addProperty("path", part.path());
            json.addProperty("table", part.table().sqlName());
            json.addProperty("rows", part.rows());
            json.addProperty("bytes", part.bytes());
            json.addProperty("checksum", part.checksum());
            json.add("runs", array(part.runs()));
            added.add(json);
        }
        JsonObject json = new JsonObject();
        json.addProperty("format", Lake.FORMAT);
        json.addProperty("operation", operation);
        json.addProperty("at_ms", at.toEpochMilli());
        json.add("add", added);
        json.add("remove", array(remove));
        return (json + "\n").getBytes(UTF_8);
    }

    static Commit fromJson(byte[] content, String location) {
        try {
            JsonObject json = JsonParser.parseString(new String(content, UTF_8)).getAsJsonObject();
            int format = json.get("format").getAsInt();
            if (format > Lake.FORMAT) {
                throw new JitlakeException(location + ": the lake has format " + format
                        + ", and this jitlake reads up to " + Lake.FORMAT + "; use a newer jitlake");
            }
            List<Part> add = new ArrayList<>();
            for (JsonElement added : json.getAsJsonArray("add")) {
                add.add(part(added.getAsJsonObject()));
            }
            return new Commit(
                    json.get("operation").getAsString(),
                    Instant.ofEpochMilli(json.get("at_ms").getAsLong()),
                    add,
                    strings(json.getAsJsonArray("remove")));
        } catch (JitlakeException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new JitlakeException(location + ": the commit is damaged; restore it from a backup", e);
        }
    }

    private static Part part(JsonObject json) {
        return new Part(
                json.get("path").getAsString(),
                Table.valueOf(json.get("table").getAsString().toUpperCase(Locale.ROOT)),
                json.get("rows").getAsLong(),
                json.get("bytes").getAsLong(),
                json.get("checksum").getAsString(),
                strings(json.getAsJsonArray("runs")));
    }

    private static JsonArray array(List<String> strings) {
        JsonArray array = new JsonArray();
        for (String string : strings) {
            array.add(string);
        }
        return array;
    }

    private static List<String> strings(JsonArray array) {
        List<String> strings = new ArrayList<>();
        for (JsonElement element : array) {
            strings.add(element.getAsString().intern()); // A run is named by a part of every table.
        }
        return strings;
    }
}
