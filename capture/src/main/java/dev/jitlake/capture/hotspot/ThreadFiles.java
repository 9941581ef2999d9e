package dev.jitlake.capture.hotspot;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** The files in which a VM's compiler threads keep their part of the log until it exits. */
final class ThreadFiles {
    /** On Linux, whatever {@code java.io.tmpdir} says. */
    private static final Path FOLDER = Path.of("/tmp");

    private ThreadFiles() {}

    /** Moves what a killed VM has left to the folder of its log, where ingest finds it. */
    static void fetch(long pid, Path folder) throws IOException {
        if (Files.isReadable(FOLDER)
                && ProcessHandle.of(pid)
                        .flatMap(process -> process.info().command())
                        .isEmpty()) {
            try (DirectoryStream<Path> files = Files.newDirectoryStream(FOLDER, "hs_c*_pid" + pid + ".log")) {
                for (Path file : files) {
                    if (Files.getOwner(file).equals(Files.getOwner(folder))) {
                        Files.move(file, folder.resolve(file.getFileName()));
                    }
                }
            }
        }
    }
}
