package dev.jitlake.datasets;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.UsageException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;

/** The output folder of a capture: its layout, the state of each shard, and the guard against mixing two captures. */
final class CaptureFolder implements AutoCloseable {
    private static final String LOCK = "jitlake-lock";
    private static final String HIDDEN_FROM_INGEST = ".jitlake-ignore";
    private static final String DONE = "jitlake-done";

    private final Path root;
    private final FileChannel lock;

    private CaptureFolder(Path root, FileChannel lock) {
        this.root = root;
        this.lock = lock;
    }

    /** Takes a folder that is new, empty, or holds a capture with the same settings. */
    static CaptureFolder open(
            Path root, Map<String, String> labels, List<String> classpath, Map<String, String> settings)
            throws IOException {
        Files.createDirectories(root);
        if (Manifest.settingsIn(root) == null && !Folders.list(root).stream().allMatch(file -> file.endsWith(LOCK))) {
            throw new UsageException(root + " holds files that are not a capture; give --out a new or empty folder");
        }
        FileChannel lock = FileChannel.open(root.resolve(LOCK), CREATE, WRITE);
        try {
            if (lock.tryLock() == null) {
                throw new JitlakeException(root + ": another capture is writing there");
            }
            Map<String, String> earlier = Manifest.settingsIn(root);
            if (earlier == null) {
                new Manifest(labels, classpath.isEmpty() ? null : classpath, null, settings).writeTo(root);
            } else {
                requireSame(root, earlier, settings);
            }
            return new CaptureFolder(root, lock);
        } catch (IOException | RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    private static void requireSame(Path root, Map<String, String> earlier, Map<String, String> settings) {
        TreeSet<String> keys = new TreeSet<>(earlier.keySet());
        keys.addAll(settings.keySet());
        List<String> differences = keys.stream()
                .filter(key -> !Objects.equals(earlier.get(key), settings.get(key)))
                .map(key -> key + " was " + earlier.getOrDefault(key, "unset") + ", is now "
                        + settings.getOrDefault(key, "unset"))
                .toList();
        if (!differences.isEmpty()) {
            throw new UsageException(root + " holds a capture with other settings (" + String.join("; ", differences)
                    + "); give --out another folder");
        }
    }

    Path shard(List<Sweep.Flag> point, int repeat, int shard) {
        Path folder = root;
        for (Sweep.Flag flag : point) {
            // Ingest reads Name=value folders as labels, so a value that cannot stand there verbatim gets no "=".
            boolean isPlain = flag.value().matches("[\\w.+-]{1,100}");
            folder = folder.resolve(isPlain ? flag.toString() : flag.name() + "-" + Digests.of(flag.value()));
        }
        return folder.resolve("repeat=" + repeat).resolve(String.format(Locale.ROOT, "shard-%04d", shard + 1));
    }

    static boolean isDone(Path shard) {
        return Files.exists(shard.resolve(DONE)) && !Files.exists(shard.resolve(HIDDEN_FROM_INGEST));
    }

    /** Clears what an earlier attempt left, and hides the shard from ingest until it is finished. */
    static void begin(Path shard, Map<String, String> labels, List<String> forcedModules) throws IOException {
        Files.createDirectories(shard);
        Path marker = Files.writeString(shard.resolve(HIDDEN_FROM_INGEST), "");
        for (Path leftover : Folders.list(shard)) {
            if (!leftover.equals(marker)) {
                Folders.delete(leftover);
            }
        }
        new Manifest(labels, null, forcedModules.isEmpty() ? null : forcedModules, null).writeTo(shard);
    }

    static void finish(Path shard) throws IOException {
        Files.writeString(shard.resolve(DONE), "");
        Files.deleteIfExists(shard.resolve(HIDDEN_FROM_INGEST));
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
