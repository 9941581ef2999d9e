package dev.jitlake.capture.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.jitlake.schemas.JitlakeException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Keeps captured files to their owner, since they hold command lines, and takes the environment out of them. */
public final class Privacy {
    /** A child's working folder below the shard's, which holds nothing to keep. */
    private static final String WORK = "jitlake-work";

    private Privacy() {}

    /** Closes a file or folder to other users; false if the file system or the path's owner does not allow it. */
    public static boolean restrict(Path path) {
        try {
            if (!Files.isSymbolicLink(path)) {
                Files.setPosixFilePermissions(
                        path, PosixFilePermissions.fromString(Files.isDirectory(path) ? "rwx------" : "rw-------"));
            }
            return true;
        } catch (IOException | UnsupportedOperationException e) {
            return false;
        }
    }

    /** Makes a folder fit to keep, once nothing writes there any more. */
    public static void seal(Path folder, Consumer<String> warnings) throws IOException {
        if (!Files.exists(folder)) {
            return;
        }
        List<Path> paths;
        try (Stream<Path> tree = Files.walk(folder)) {
            paths = tree.toList();
        }
        for (Path path : paths) {
            String name = String.valueOf(path.getFileName());
            if (name.equals(WORK)) {
                Folders.delete(path);
            }
            restrict(path);
            try {
                if (name.endsWith(".jfr") && Files.isRegularFile(path, NOFOLLOW_LINKS)) {
                    RecordedEnvironment.erase(path);
                } else if (name.startsWith("hs_err") && Files.isRegularFile(path, NOFOLLOW_LINKS)) {
                    String report = Files.readString(path, ISO_8859_1);
                    Files.writeString(
                            path, report.replaceAll("(?ms)^Environment Variables:$.*?(\\n\\n|\\z)", ""), ISO_8859_1);
                }
            } catch (IOException e) {
                warnings.accept(name + " may hold environment variables: " + JitlakeException.causeOf(e));
            }
        }
    }
}
