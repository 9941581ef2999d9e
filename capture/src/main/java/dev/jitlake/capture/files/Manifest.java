package dev.jitlake.capture.files;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.jitlake.schemas.JitlakeException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The file that tells ingest about the traces in its folder and below. */
public final class Manifest {
    public static final String LABELS = "labels";

    /** The text of each directives or CompileCommand file, by the path that the VM was given. */
    public static final String COMPILER_FILES = "compiler_files";

    static final String FILE = "jitlake-manifest.json";

    private static final Gson JSON =
            new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create();

    private Manifest() {}

    /** Adds entries to an object in a folder's manifest. */
    public static void add(Path folder, String key, Map<String, ?> entries) throws IOException {
        if (!entries.isEmpty()) {
            JsonObject manifest = read(folder);
            JsonObject object = manifest.has(key) ? manifest.getAsJsonObject(key) : new JsonObject();
            new TreeMap<>(entries).forEach((name, value) -> object.add(name, JSON.toJsonTree(value)));
            manifest.add(key, object);
            write(folder, manifest);
        }
    }

    public static void put(Path folder, String key, List<String> entries) throws IOException {
        if (!entries.isEmpty()) {
            JsonObject manifest = read(folder);
            manifest.add(key, JSON.toJsonTree(entries));
            write(folder, manifest);
        }
    }

    /** An object of texts in a folder's manifest; empty if there is none. */
    public static Map<String, String> get(Path folder, String key) throws IOException {
        Map<String, String> entries = new TreeMap<>();
        if (read(folder).get(key) instanceof JsonObject object) {
            object.entrySet()
                    .forEach(entry ->
                            entries.put(entry.getKey(), entry.getValue().getAsString()));
        }
        return entries;
    }

    private static JsonObject read(Path folder) throws IOException {
        Path file = folder.resolve(FILE);
        try {
            return Files.exists(file)
                    ? JsonParser.parseString(Files.readString(file)).getAsJsonObject()
                    : new JsonObject();
        } catch (JsonParseException | IllegalStateException e) {
            throw new JitlakeException(file + ": not a capture's manifest; restore it or use another --out", e);
        }
    }

    private static void write(Path folder, JsonObject manifest) throws IOException {
        Privacy.restrict(Files.writeString(folder.resolve(FILE), JSON.toJson(manifest) + "\n"));
    }
}
