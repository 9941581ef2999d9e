package dev.jitlake.ingest.reader;

import java.io.Serializable;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What the command line, the folder names and the manifests say about a file.
 *
 * @param classpath where the class files behind a recording are
 * @param captured the entries of the class path that a capture noted, and that may have been built again since
 * @param compilerFiles the text of each directives or CompileCommand file, by the path that the VM was given
 * @param knobs those of .NET that the process had, as no trace holds them
 * @param shards the set of shards of which the file's process was one
 */
public record Setting(
        Map<String, String> labels,
        List<String> classpath,
        Set<String> captured,
        Modules modules,
        Map<String, String> compilerFiles,
        Map<String, String> knobs,
        @Nullable ShardSet shards)
        implements Serializable {
    public static final Setting NONE = new Setting(Map.of(), List.of());

    /**
     * The shards among which a capture divided its target, for one combination of flags in all repeats.
     *
     * @param number which of them the files are of; one shard can hold several processes
     */
    public record ShardSet(String key, int size, @Nullable Integer number) implements Serializable {}

    public Setting(Map<String, String> labels, List<String> classpath, Modules modules) {
        this(labels, classpath, Set.of(), modules, Map.of(), Map.of(), null);
    }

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
        Set<String> noted = new HashSet<>(captured);
        stronger.classpath.forEach(noted::remove);
        noted.addAll(stronger.captured);
        return new Setting(
                merged,
                List.copyOf(entries),
                Set.copyOf(noted),
                modules.with(stronger.modules),
                stronger.compilerFiles.isEmpty() ? compilerFiles : stronger.compilerFiles,
                stronger.knobs.isEmpty() ? knobs : stronger.knobs,
                stronger.shards == null ? shards : stronger.shards);
    }
}
