package dev.jitlake.capture;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.jitlake.capture.files.Digests;
import dev.jitlake.capture.files.FinishedParts;
import dev.jitlake.capture.files.Folders;
import dev.jitlake.capture.files.Manifest;
import dev.jitlake.capture.files.Privacy;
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
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The output folder of a capture: its layout, the state of each shard, and the guard against mixing two captures. */
public final class CaptureFolder implements AutoCloseable {
    private static final String LOCK = "jitlake-lock";
    private static final String HIDDEN_FROM_INGEST = ".jitlake-ignore";
    private static final String DONE = "jitlake-done";
    private static final String UNFINISHED = "unfinished-";

    /** In the manifest: the settings that a rerun must repeat, and the capture's identity. Ingest ignores both. */
    private static final String SETTINGS = "capture";

    private static final String ID = "id";

    private final Path root;
    private final FileChannel lock;
    private final String id;
    private final Path unfinished;

    private CaptureFolder(Path root, FileChannel lock, String id) {
        this.root = root;
        this.lock = lock;
        this.id = id;
        this.unfinished = root.toAbsolutePath().resolve(UNFINISHED + newId());
    }

    /** Takes a folder that is new, empty, or holds a capture with the same settings. */
    static CaptureFolder open(
            Path root, Map<String, String> labels, List<String> classpath, Map<String, String> settings)
            throws IOException {
        Files.createDirectories(root);
        if (Manifest.get(root, SETTINGS).isEmpty()
                && !Folders.list(root).stream().allMatch(file -> file.endsWith(LOCK))) {
            throw new UsageException(root + " holds files that are not a capture; give --out a new or empty folder");
        }
        FileChannel lock = FileChannel.open(root.resolve(LOCK), CREATE, WRITE);
        try {
            if (lock.tryLock() == null) {
                throw new JitlakeException(root + ": another capture is writing there");
            }
            Map<String, String> earlier = Manifest.get(root, SETTINGS);
            String id = earlier.isEmpty() ? newId() : earlier.remove(ID);
            if (id == null) {
                throw new UsageException(root + " holds a capture of an earlier jitlake, whose runs would not compare"
                        + " with new ones; give --out another folder");
            } else if (!earlier.isEmpty()) {
                requireSame(root, earlier, settings);
            }
            Privacy.restrict(root.toRealPath());
            Privacy.restrict(root.resolve(LOCK));
            if (earlier.isEmpty()) {
                Map<String, String> identified = new TreeMap<>(settings);
                identified.put(ID, id);
                Manifest.add(root, Manifest.LABELS, labels);
                Manifest.put(root, "classpath", classpath);
                Manifest.add(root, SETTINGS, identified);
            }
            return new CaptureFolder(root, lock, id);
        } catch (IOException | RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    private static String newId() {
        return Digests.of(UUID.randomUUID().toString());
    }

    /** The same in every rerun, and in no other capture. */
    String id() {
        return id;
    }

    /** Where shards are while they are recorded. Its name is new each time, so no process of an earlier call writes there. */
    Path unfinished() {
        return unfinished;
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

    /** The files of a capture whose names end so, sorted, less those of the shards that are hidden from ingest. */
    public static List<Path> finishedFiles(Path capture, String suffix) throws IOException {
        try (Stream<Path> tree = Files.walk(capture)) {
            return tree.filter(file -> file.toString().endsWith(suffix))
                    .filter(file -> Stream.iterate(
                                    file, path -> path != null && path.startsWith(capture), Path::getParent)
                            .noneMatch(above -> Files.exists(above.resolve(HIDDEN_FROM_INGEST))))
                    .sorted()
                    .toList();
        }
    }

    /** Whether a shard is finished, or failed and was kept by the user all the same. */
    static boolean isThere(Path shard) throws IOException {
        return Files.isDirectory(shard)
                && !Files.exists(shard.resolve(HIDDEN_FROM_INGEST))
                && Folders.list(shard).stream()
                        .anyMatch(file -> !String.valueOf(file.getFileName()).startsWith("jitlake-"));
    }

    /** Returns a folder in which to record a shard, hidden from ingest. It has what earlier attempts finished. */
    synchronized Path begin(Path shard, Consumer<String> warnings) throws IOException {
        if (!Privacy.restrict(Files.createDirectories(unfinished))) {
            warnings.accept(root + ": its file system cannot close the traces to other users");
        }
        Path attempt = Files.createDirectories(unfinished.resolve(root.relativize(shard)));
        Files.writeString(attempt.resolve(HIDDEN_FROM_INGEST), "");
        FinishedParts.carryOver(shard, attempt);
        for (Path call : Folders.list(root.toAbsolutePath())) {
            boolean wasKilled = String.valueOf(call.getFileName()).startsWith(UNFINISHED) && !call.equals(unfinished);
            if (wasKilled && FinishedParts.carryOver(call.resolve(root.relativize(shard)), attempt)) {
                tidy(call);
            }
        }
        return attempt;
    }

    static void markDone(Path attempt) throws IOException {
        Privacy.restrict(Files.writeString(attempt.resolve(DONE), ""));
        Files.delete(attempt.resolve(HIDDEN_FROM_INGEST));
    }

    /**
     * Moves an attempt to its shard's place, whether it succeeded or not.
     *
     * @param canBeRemade if so, an attempt that failed there before is deleted; else it is set aside
     */
    void place(Path attempt, Path shard, boolean canBeRemade) throws IOException {
        if (canBeRemade && !isThere(shard)) {
            Folders.delete(shard);
        }
        for (int number = 1; Files.exists(shard); number++) {
            Path aside = shard.resolveSibling(shard.getFileName() + "-failed-" + number);
            if (!Files.exists(aside)) {
                Files.move(shard, aside);
            }
        }
        Path above = root;
        for (Path name : Objects.requireNonNull(root.relativize(shard).getParent())) {
            above = Files.createDirectories(above.resolve(name));
            Privacy.restrict(above);
        }
        Files.move(attempt, shard);
    }

    /** Deletes the folder of unfinished shards, unless one could not be moved out. */
    void tidy() throws IOException {
        tidy(unfinished);
    }

    private static void tidy(Path unfinished) throws IOException {
        if (Files.exists(unfinished)) {
            try (Stream<Path> tree = Files.walk(unfinished)) {
                if (!tree.allMatch(Files::isDirectory)) {
                    return;
                }
            }
            Folders.delete(unfinished);
        }
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
