package dev.jitlake.jobs;

import dev.jitlake.schemas.JitlakeException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A private temporary folder that goes away when it is closed, or when the process is interrupted. */
final class SpillFolder implements AutoCloseable {
    private final Path path;
    private final Thread onExit = new Thread(this::delete);

    SpillFolder() {
        try {
            path = Files.createTempDirectory("jitlake-spill-");
        } catch (IOException e) {
            throw new JitlakeException(
                    "cannot make a folder in " + System.getProperty("java.io.tmpdir") + ": "
                            + JitlakeException.causeOf(e),
                    e);
        }
        Runtime.getRuntime().addShutdownHook(onExit);
    }

    Path path() {
        return path;
    }

    @Override
    public void close() {
        delete();
        try {
            Runtime.getRuntime().removeShutdownHook(onExit);
        } catch (IllegalStateException e) {
            // The process is already ending.
        }
    }

    private void delete() {
        File[] files = path.toFile().listFiles();
        for (File file : files == null ? new File[0] : files) {
            file.delete();
        }
        path.toFile().delete();
    }
}
