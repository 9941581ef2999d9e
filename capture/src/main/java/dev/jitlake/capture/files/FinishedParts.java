package dev.jitlake.capture.files;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Folders within a shard that stay valid if it is interrupted, so that its next attempt need not repeat their work. */
public final class FinishedParts {
    private static final String MARK = "jitlake-finished.txt";

    private FinishedParts() {}

    /** Marks a part with what it holds, in names that another process would give it too. */
    public static void mark(Path part, Collection<String> work) throws IOException {
        Files.move(Files.write(part.resolve(MARK + ".tmp"), work), part.resolve(MARK), ATOMIC_MOVE);
    }

    /** The mark goes first, so that a kill leaves no marked part that lacks files. */
    public static void delete(Path part) throws IOException {
        Files.deleteIfExists(part.resolve(MARK));
        Folders.delete(part);
    }

    /** What all parts below a folder hold. */
    public static Set<String> workIn(Path folder) throws IOException {
        Set<String> work = new HashSet<>();
        for (Path part : in(folder)) {
            work.addAll(Files.readAllLines(part.resolve(MARK)));
        }
        return work;
    }

    /**
     * Moves an earlier attempt into a new one, if it has any parts. They keep the manifests above them, and all else is
     * deleted. Returns whether it had.
     */
    public static boolean carryOver(Path earlier, Path attempt) throws IOException {
        if (!Files.isDirectory(earlier) || in(earlier).isEmpty()) {
            return false;
        }
        Path moved = attempt.resolve("earlier-" + Folders.list(attempt).size());
        Files.move(earlier, moved);
        List<Path> parts = in(moved);
        for (Path path : below(moved)) {
            boolean isKept = parts.stream()
                    .anyMatch(part -> path.startsWith(part)
                            || part.startsWith(path.endsWith(Manifest.FILE) ? Folders.parentOf(path) : path));
            if (!isKept && Files.isDirectory(path)) {
                Folders.delete(path);
            } else if (!isKept) {
                Files.deleteIfExists(path);
            }
        }
        return true;
    }

    private static List<Path> in(Path folder) throws IOException {
        return below(folder).stream()
                .filter(file -> file.endsWith(MARK))
                .map(Folders::parentOf)
                .toList();
    }

    private static List<Path> below(Path folder) throws IOException {
        try (Stream<Path> tree = Files.walk(folder.toAbsolutePath())) {
            return tree.toList();
        }
    }
}
