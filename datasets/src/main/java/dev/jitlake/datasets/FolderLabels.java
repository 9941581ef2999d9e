package dev.jitlake.datasets;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/** Labels that a workload learns only as it records. */
public final class FolderLabels {
    private FolderLabels() {}

    /** Gives further labels to the runs in and below a folder. */
    public static void add(Path folder, Map<String, String> more) throws IOException {
        Manifest earlier = Manifest.in(folder);
        Map<String, String> labels = new TreeMap<>(earlier == null ? Map.of() : earlier.labels());
        labels.putAll(more);
        Manifest manifest = earlier == null
                ? new Manifest(labels, null, null, null)
                : new Manifest(labels, earlier.classpath(), earlier.forcedModules(), earlier.capture());
        manifest.writeTo(folder);
    }
}
