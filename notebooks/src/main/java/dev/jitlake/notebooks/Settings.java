package dev.jitlake.notebooks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jitlake.schemas.TemporaryFiles;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;

/**
 * A temporary folder with the kernel's specification. It also stands in for the user's own folder of server settings,
 * which might turn the token off: a token of ours could win over those only on a command line, which anyone can read.
 */
record Settings(Path folder) {
    private static final String CONFIG = "config.py";

    static Settings write(Kernel kernel, Path lake) throws IOException {
        Settings settings = new Settings(TemporaryFiles.newFolder("jitlake-jupyter-"));
        Path logging = settings.add("logging.properties", resource("logging.properties"));
        settings.add(
                "kernels/" + Kernel.NAME + "/kernel.json",
                kernel.specification(lake, logging, resource("startup.jsh")));
        settings.add(CONFIG, resource(CONFIG));
        settings.add("labconfig/page_config.json", resource("page_config.json"));
        settings.add("migrated", ""); // Without it, Jupyter copies old IPython settings here.
        return settings;
    }

    /** Keeps the machine's server settings out as well. */
    String option() {
        return "--config=" + folder.resolve(CONFIG);
    }

    /** @param own the user's folder of settings, from which JupyterLab still takes its theme and layout */
    Map<String, String> environment(Path own) {
        Map<String, String> given = System.getenv();
        String settings = "JUPYTERLAB_SETTINGS_DIR";
        String workspaces = "JUPYTERLAB_WORKSPACES_DIR";
        String path = "JUPYTER_PATH";
        return Map.ofEntries(
                Map.entry("JUPYTER_CONFIG_DIR", folder.toString()),
                Map.entry(settings, given.getOrDefault(settings, own + "/lab/user-settings")),
                Map.entry(workspaces, given.getOrDefault(workspaces, own + "/lab/workspaces")),
                Map.entry(path, folder + (given.containsKey(path) ? File.pathSeparator + given.get(path) : "")));
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(Settings.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private Path add(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        return TemporaryFiles.beforeExit(() -> {
            Files.createDirectories(file.getParent());
            return Files.writeString(file, text);
        });
    }
}
