package dev.jitlake.lake;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.Table;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StringWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** A commit as it is stored. It is streamed, since a checkpoint names every run of the lake once per table. */
final class CommitJson {
    private static final Map<String, Table> TABLES = new HashMap<>();

    static {
        for (Table table : Table.values()) {
            TABLES.put(table.sqlName(), table);
        }
    }

    private final JsonReader in;
    private final String location;
    private int format;

    private CommitJson(byte[] content, String location) {
        this.in = new JsonReader(new InputStreamReader(new ByteArrayInputStream(content), UTF_8));
        this.location = location;
    }

    static byte[] write(Commit commit) throws IOException {
        StringWriter text = new StringWriter();
        JsonWriter out = new JsonWriter(text).beginObject();
        out.name("format").value(Lake.FORMAT); // First, so that a reader meets nothing of a format that it lacks.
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

    static Commit read(byte[] content, String location) {
        return new CommitJson(content, location).read();
    }

    static int formatOf(byte[] content, String location) {
        CommitJson json = new CommitJson(content, location);
        json.read();
        return json.format;
    }

    private Commit read() {
        try {
            return commit();
        } catch (JitlakeException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw new JitlakeException(location + ": the commit is damaged; restore it from a backup", e);
        }
    }

    private Commit commit() throws IOException {
        String operation = null;
        Instant at = null;
        List<Part> add = null;
        List<String> remove = null;
        Map<String, Long> tags = Map.of();
        long horizon = 0;
        for (in.beginObject(); in.hasNext(); ) {
            switch (in.nextName()) {
                case "format" -> format = format();
                case "operation" -> operation = in.nextString();
                case "at_ms" -> at = Instant.ofEpochMilli(in.nextLong());
                case "add" -> add = parts();
                case "remove" -> remove = texts();
                case "tags" -> tags = tags();
                case "horizon" -> horizon = in.nextLong();
                default -> in.skipValue();
            }
        }
        in.endObject();
        if (format < 1) {
            throw new IOException("it states no format");
        }
        return new Commit(
                Objects.requireNonNull(operation),
                Objects.requireNonNull(at),
                Objects.requireNonNull(add),
                Objects.requireNonNull(remove),
                tags,
                horizon);
    }

    private int format() throws IOException {
        int stated = in.nextInt();
        if (stated > Lake.FORMAT) {
            throw new NewerLakeException(
                    location, "has format " + stated + ", and this jitlake reads up to " + Lake.FORMAT);
        }
        return stated;
    }

    private List<Part> parts() throws IOException {
        List<Part> parts = new ArrayList<>();
        for (in.beginArray(); in.hasNext(); ) {
            parts.add(part());
        }
        in.endArray();
        return parts;
    }

    private Part part() throws IOException {
        String path = null;
        Table table = null;
        Long rows = null;
        Long bytes = null;
        String checksum = null;
        List<String> runs = null;
        int columns = 0;
        for (in.beginObject(); in.hasNext(); ) {
            switch (in.nextName()) {
                case "path" -> path = in.nextString();
                case "table" -> table = table(in.nextString());
                case "rows" -> rows = in.nextLong();
                case "bytes" -> bytes = in.nextLong();
                case "checksum" -> checksum = in.nextString();
                case "runs" -> runs = runs();
                case "columns" -> columns = in.nextInt();
                default -> in.skipValue();
            }
        }
        in.endObject();
        return new Part(
                Objects.requireNonNull(path),
                Objects.requireNonNull(table),
                Objects.requireNonNull(rows),
                Objects.requireNonNull(bytes),
                Objects.requireNonNull(checksum),
                Objects.requireNonNull(runs),
                columns);
    }

    private Table table(String name) {
        Table table = TABLES.get(name);
        if (table == null) {
            throw new NewerLakeException(location, "has the table " + name + ", which this jitlake does not know");
        }
        return table;
    }

    private List<String> runs() throws IOException {
        List<String> ids = texts();
        ids.replaceAll(String::intern); // A run is named by a part of every table.
        return ids;
    }

    private List<String> texts() throws IOException {
        List<String> texts = new ArrayList<>();
        for (in.beginArray(); in.hasNext(); ) {
            texts.add(in.nextString());
        }
        in.endArray();
        return texts;
    }

    private Map<String, Long> tags() throws IOException {
        Map<String, Long> tags = new TreeMap<>();
        for (in.beginObject(); in.hasNext(); ) {
            tags.put(in.nextName(), in.nextLong());
        }
        in.endObject();
        return tags;
    }
}
