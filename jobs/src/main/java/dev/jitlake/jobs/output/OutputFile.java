package dev.jitlake.jobs.output;

import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.TemporaryFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;

/** Writes a file whole or not at all, so that a failed query leaves an earlier result as it was. */
public final class OutputFile {
    /** Fills a file and returns what the caller wants to know of it. */
    @FunctionalInterface
    public interface Content<T> {
        T writeTo(Path file) throws IOException;
    }

    private OutputFile() {}

    public static <T> T write(Path file, Content<T> content) {
        try {
            if (Files.isDirectory(file)) {
                throw new IOException("it is a folder");
            } else if (Files.exists(file) && !Files.isRegularFile(file)) {
                return content.writeTo(file); // A pipe or a device must not be replaced.
            }
            Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
            Path parent = Objects.requireNonNull(target.getParent());
            if (!Files.isDirectory(parent)) {
                Files.createDirectories(parent);
            }
            // In a folder, since a writer that opens the draft by name would bring back one that was deleted.
            Path folder = TemporaryFiles.newFolder(parent, ".jitlake-");
            try {
                Path draft = folder.resolve("draft");
                T outcome = content.writeTo(Files.createFile(draft));
                Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
                return outcome;
            } finally {
                TemporaryFiles.delete(folder);
            }
        } catch (IOException e) {
            throw new JitlakeException(file + ": cannot write it: " + JitlakeException.causeOf(e), e);
        }
    }
}
