package dev.jitlake.ingest.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.jitlake.ingest.reader.Modules;
import dev.jitlake.ingest.reader.Setting;
import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.Knobs;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Reads what a folder says about the traces in and below it: its {@code key=value} name and its manifest. */
public final class Manifest {
    static final String FILE_NAME = "jitlake-manifest.json";

    /** A folder that holds this file is not entered. */
    static final String IGNORE_MARKER = ".jitlake-ignore";

    private static final Set<String> BOOKKEEPING = Set.of(
            FILE_NAME,
            "jitlake-done",
            "jitlake-finished.txt",
            "jitlake-lock",
            "jitlake-methods.tsv",
            "jitlake-output.txt",
            "jitlake-policy.json");

    private static final int MAX_BYTES = 16 << 20;

    private Manifest() {}

    /** Whether a file is one that {@code capture} keeps beside its traces. Those are never opened, and get no row. */
    static boolean isBookkeeping(String fileName) {
        return BOOKKEEPING.contains(fileName);
    }

    static Setting ofFolderName(String name) {
        int equals = name.indexOf('=');
        return equals < 1
                ? Setting.NONE
                : new Setting(Map.of(name.substring(0, equals), name.substring(equals + 1)), List.of());
    }

    /**
     * A damaged manifest stops the ingest: the runs below it would be stored without their labels.
     *
     * @param folder what relative paths start from
     */
    static Setting read(InputStream in, String name, Path folder) throws IOException {
        String text = new String(in.readNBytes(MAX_BYTES), UTF_8);
        try {
            JsonObject json = JsonParser.parseString(text).getAsJsonObject();
            List<String> classpath = texts(json, "classpath", entry -> resolveEntry(folder, entry));
            return new Setting(
                    textsByName(json, "labels"),
                    classpath,
                    json.has("capture") ? Set.copyOf(classpath) : Set.of(),
                    new Modules(
                            List.of(),
                            texts(
                                    json,
                                    "assemblies",
                                    entry -> folder.resolve(entry).normalize().toString()),
                            texts(json, "forced_modules", entry -> entry)),
                    textsByName(json, "compiler_files"),
                    Knobs.among(textsByName(json, "knobs")),
                    json.has("shards") ? shardSet(json.getAsJsonObject("shards")) : null);
        } catch (RuntimeException e) {
            throw new JitlakeException(
                    name + ": not a manifest, which is a JSON object with \"labels\" (an object of texts)"
                            + " and the lists \"classpath\", \"assemblies\" and \"forced_modules\"",
                    e);
        }
    }

    private static Map<String, String> textsByName(JsonObject json, String key) {
        Map<String, String> texts = new TreeMap<>();
        if (json.has(key)) {
            json.getAsJsonObject(key)
                    .entrySet()
                    .forEach(entry -> texts.put(entry.getKey(), entry.getValue().getAsString()));
        }
        return texts;
    }

    private static Setting.ShardSet shardSet(JsonObject json) {
        return new Setting.ShardSet(
                json.get("key").getAsString(),
                json.get("size").getAsInt(),
                json.has("number") ? json.get("number").getAsInt() : null);
    }

    private static List<String> texts(JsonObject json, String key, UnaryOperator<String> resolve) {
        List<String> texts = new ArrayList<>();
        if (json.has(key)) {
            for (JsonElement entry : json.getAsJsonArray(key)) {
                texts.add(resolve.apply(entry.getAsString()));
            }
        }
        return texts;
    }

    public static String resolveEntry(Path folder, String entry) {
        if (entry.equals("jrt")) {
            return "jrt:" + System.getProperty("java.home");
        }
        String prefix = entry.startsWith("jrt:") ? "jrt:" : "";
        return prefix
                + folder.resolve(entry.substring(prefix.length()))
                        .toAbsolutePath()
                        .normalize();
    }
}
