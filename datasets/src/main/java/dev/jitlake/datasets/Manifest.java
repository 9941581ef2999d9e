package dev.jitlake.datasets;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import com.google.gson.annotations.SerializedName;
import dev.jitlake.schemas.JitlakeException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The file that tells ingest about the traces in its folder and below.
 *
 * @param capture the settings that a rerun must repeat; ingest ignores them
 */
record Manifest(
        Map<String, String> labels,
        @Nullable List<String> classpath,
        @SerializedName("forced_modules") @Nullable List<String> forcedModules,
        @Nullable Map<String, String> capture) {
    static final String FILE = "jitlake-manifest.json";

    private static final Gson JSON =
            new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create();

    /** The capture settings in a folder's manifest, or null if there are none. */
    static @Nullable Map<String, String> settingsIn(Path folder) throws IOException {
        Manifest manifest = in(folder);
        return manifest == null ? null : manifest.capture();
    }

    static @Nullable Manifest in(Path folder) throws IOException {
        Path file = folder.resolve(FILE);
        if (!Files.exists(file)) {
            return null;
        }
        try {
            return JSON.fromJson(Files.readString(file), Manifest.class);
        } catch (JsonParseException e) {
            throw new JitlakeException(file + ": not a capture's manifest; restore it or use another --out", e);
        }
    }

    void writeTo(Path folder) throws IOException {
        Files.writeString(folder.resolve(FILE), JSON.toJson(this) + "\n");
    }
}
