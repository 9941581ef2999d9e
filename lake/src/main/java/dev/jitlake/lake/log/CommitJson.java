package dev.jitlake.lake.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.Table;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StringWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** A commit as it is stored. It is streamed, since a checkpoint names every run of the lake once per table. */
final class CommitJson {
    /** The version of the layout that this code writes, and the newest that it reads. */
    private static final int FORMAT = 2;

    record Stored(int format, Commit commit) {}

    private CommitJson() {}

    static byte[] write(Commit commit) throws IOException {
        StringWriter text = new StringWriter();
        JsonWriter out = new JsonWriter(text).beginObject();
        out.name("format").value(FORMAT); // First, so that a reader meets nothing of a format that it lacks.
        out.name("operation").value(commit.operation());
        out.name("at_ms").value(commit.at().toEpochMilli());
        out.name("add").beginArray();
        for (Part part : commit.add()) {
            out.beginObject();
            out.name("path").value(part.path());
            out.name("table").value(part.table().sqlName());
            out.name("rows").value(part.rows());
            out.name("bytes").value(part.bytes());
            out.name("checksum").value(part.checksum());
            if (part.columns() != 0) {
                out.name("columns").value(part.columns());
            }
            write(part.runs(), out.name("runs"));
            out.endObject();
        }
        write(commit.remove(), out.endArray().name("remove"));
        if (!commit.tags().isEmpty()) {
            out.name("tags").beginObject();
            for (Map.Entry<String, Long> tag : new TreeMap<>(commit.tags()).entrySet()) {
                out.name(tag.getKey()).value(tag.getValue());
            }
            out.endObject();
        }
        if (commit.horizon() != 0) {
            out.name("horizon").value(commit.horizon());
        }
        out.endObject().close();
        return text.append('\n').toString().getBytes(UTF_8);
    }

    private static void write(List<String> texts, JsonWriter out) throws IOException {
        out.beginArray();
        for (String text : texts) {
            out.value(text);
        }
        out.endArray();
    }

    static Stored read(byte[] content, String location) {
        try (JsonReader in = new JsonReader(new InputStreamReader(new ByteArrayInputStream(content), UTF_8))) {
            in.setStrictness(Strictness.STRICT);
            return read(in, location);
        } catch (NewerLakeException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            if (e.getCause() instanceof OutOfMemoryError full) {
                throw full; // Gson wraps it, and it is no sign of damage.
            }
            throw new JitlakeException(location + ": the commit is damaged; restore it from a backup", e);
        }
    }

    private static Stored read(JsonReader in, String location) throws IOException {
        JsonObject json = new JsonObject();
        List<Part> add = null;
        int format = 0;
        for (in.beginObject(); in.hasNext(); ) {
            String name = in.nextName();
            switch (name) {
                case "format" -> format = in.nextInt();
                case "add" -> add = parts(in, location);
                default -> json.add(name, JsonParser.parseReader(in));
            }
            if (format > FORMAT) {
                throw new NewerLakeException(
                        location, "has format " + format + ", and this jitlake reads up to " + FORMAT);
            }
        }
        in.endObject();
        if (format < 1) {
            throw new IOException("it states no format");
        }
        Map<String, Long> tags = new TreeMap<>();
        if (json.has("tags")) {
            json.getAsJsonObject("tags").asMap().forEach((tag, version) -> tags.put(tag, version.getAsLong()));
        }
        Commit commit = new Commit(
                json.get("operation").getAsString(),
                Instant.ofEpochMilli(json.get("at_ms").getAsLong()),
                Objects.requireNonNull(add),
                texts(json.getAsJsonArray("remove")),
                tags,
                json.has("horizon") ? json.get("horizon").getAsLong() : 0);
        return new Stored(format, commit);
    }

    private static List<Part> parts(JsonReader in, String location) throws IOException {
        List<Part> parts = new ArrayList<>();
        for (in.beginArray(); in.hasNext(); ) {
            JsonObject part = JsonParser.parseReader(in).getAsJsonObject();
            Table table = table(part.get("table").getAsString(), location);
            parts.add(new Part(
                    part.get("path").getAsString(),
                    table,
                    part.get("rows").getAsLong(),
                    part.get("bytes").getAsLong(),
                    part.get("checksum").getAsString(),
                    texts(part.getAsJsonArray("runs")),
                    part.has("columns") ? part.get("columns").getAsInt() : 0));
        }
        in.endArray();
        return parts;
    }

    private static Table table(String name, String location) {
        for (Table table : Table.values()) {
            if (table.sqlName().equals(name)) {
                return table;
            }
        }
        throw new NewerLakeException(location, "has the table " + name + ", which this jitlake does not know");
    }

    /** They are interned, since a run is named by a part of every table. */
    private static List<String> texts(JsonArray array) {
        List<String> texts = new ArrayList<>(array.size());
        array.forEach(text -> texts.add(text.getAsString().intern()));
        return texts;
    }
}
