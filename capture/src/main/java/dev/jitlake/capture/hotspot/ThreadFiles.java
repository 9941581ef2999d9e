package dev.jitlake.capture.hotspot;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The files in which a VM's compiler threads keep their part of the log until it exits. */
public final class ThreadFiles {
    /** On Linux, whatever {@code java.io.tmpdir} says. */
    private static final Path FOLDER = Path.of("/tmp");

    private ThreadFiles() {}

    public static List<Path> of(long pid) throws IOException {
        List<Path> found = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(FOLDER, "hs_c*_pid" + pid + ".log")) {
            files.forEach(found::add);
        }
        return found;
    }

    /** The system's id of the thread that writes a file. */
    public static String threadOf(Path file) {
        return String.valueOf(file.getFileName()).replaceAll("^hs_c|_pid.*", "");
    }

    /** Moves what a killed VM has left to the folder of its log, where ingest finds it. */
    static void fetch(long pid, Path folder) throws IOException {
        if (Files.isReadable(FOLDER)
                && ProcessHandle.of(pid)
                        .flatMap(process -> process.info().command())
                        .isEmpty()) {
            for (Path file : of(pid)) {
                if (Files.getOwner(file).equals(Files.getOwner(folder))) {
                    Files.move(file, folder.resolve(file.getFileName()));
                }
            }
        }
    }
}
