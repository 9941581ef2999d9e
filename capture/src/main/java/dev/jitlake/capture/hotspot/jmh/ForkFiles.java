package dev.jitlake.capture.hotspot.jmh;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** The files through which a capture and its {@link ForkProfiler} talk. */
public final class ForkFiles {
    public static final String FOLDER_PREFIX = "fork-";
    public static final String ROLE = "jmh_role";
    public static final String LABELS = "labels.properties";
    public static final String COMPILER_FILES = "compiler-files.properties";

    /** The property that makes a fork wait for the agent before its first measured iteration. */
    public static final String HOLD = "jitlake.holdBeforeMeasuring";

    /** Where the VMs write their traces, and the options that make them do so. */
    public record Plan(Path shard, List<String> options) {
        public void writeTo(Path file) throws IOException {
            Files.writeString(file, shard + "\0" + String.join("\0", options));
        }

        static Plan read(Path file) throws IOException {
            List<String> words = List.of(Files.readString(file).split("\0"));
            return new Plan(Path.of(words.get(0)), words.subList(1, words.size()));
        }
    }

    private ForkFiles() {}

    /** Moves the traces of one process, or with a {@code pid} of {@code *} of all, into a folder below the shard's. */
    public static void gather(Path shard, String pid, Path folder) throws IOException {
        try (DirectoryStream<Path> traces = Files.newDirectoryStream(shard, "hotspot-{pid,pid-}" + pid + "-*")) {
            for (Path trace : traces) {
                Files.move(trace, Files.createDirectories(folder).resolve(trace.getFileName()));
            }
        }
    }

    static void write(Path file, Map<String, String> entries) throws IOException {
        Properties properties = new Properties();
        properties.putAll(entries);
        try (OutputStream out = Files.newOutputStream(file)) {
            properties.store(out, null);
        }
    }

    /** Reads what the profiler wrote, if it got that far, and deletes the file. */
    public static Map<String, String> take(Path file) throws IOException {
        Properties properties = new Properties();
        if (Files.exists(file)) {
            try (InputStream in = Files.newInputStream(file)) {
                properties.load(in);
            }
            Files.delete(file);
        }
        Map<String, String> entries = new TreeMap<>();
        properties.forEach((key, value) -> entries.put(key.toString(), value.toString()));
        return entries;
    }
}
