package dev.jitlake.ingest.trace;

import java.io.Serializable;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * What the command line, the folder names and the manifests say about a file.
 *
 * @param classpath where the class files behind a recording are
 */
public record Setting(Map<String, String> labels, List<String> classpath, Modules modules) implements Serializable {
    public static final Setting NONE = new Setting(Map.of(), List.of());

    public Setting(Map<String, String> labels, List<String> classpath) {
        this(labels, classpath, Modules.NONE);
    }

    /** The setting of a folder that holds these tables of IL sizes. */
    public static Setting ofSizeTables(List<Source> tables) {
        return new Setting(Map.of(), List.of(), new Modules(tables, List.of(), List.of()));
    }

    /** This setting with a stronger one laid over it. */
    public Setting with(Setting stronger) {
        if (stronger.equals(NONE)) {
            return this;
        }
        Map<String, String> merged = new TreeMap<>(labels);
        merged.putAll(stronger.labels);
        Set<String> entries = new LinkedHashSet<>(stronger.classpath);
        entries.addAll(classpath);
        return new Setting(merged, List.copyOf(entries), modules.with(stronger.modules));
    }
}
