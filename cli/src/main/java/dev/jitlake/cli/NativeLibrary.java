package dev.jitlake.cli;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/**
 * A step of the launchers' set-up: moves DuckDB's native library for this platform out of its jar, to where the driver
 * looks next. Left inside, all 60 MB are unpacked to the temporary folder by every query.
 */
public final class NativeLibrary {
    private static final String PREFIX = "libduckdb_java.so_";

    private NativeLibrary() {}

    /** Takes the path of the driver's jar. */
    public static void main(String[] args) throws IOException {
        Path jar = Path.of(args[0]);
        String wanted = PREFIX + platform();
        try (FileSystem entries = FileSystems.newFileSystem(jar)) {
            if (Files.exists(entries.getPath(wanted))) {
                Files.copy(entries.getPath(wanted), jar.resolveSibling(wanted));
                try (DirectoryStream<Path> libraries = Files.newDirectoryStream(entries.getPath("/"), PREFIX + "*")) {
                    for (Path library : libraries) {
                        Files.delete(library);
                    }
                }
            }
        }
    }

    private static String platform() {
        String system = System.getProperty("os.name").toLowerCase(Locale.ROOT);
        String processor = System.getProperty("os.arch").replace("aarch64", "arm64");
        return system.startsWith("mac") ? "osx_universal" : system + "_" + processor;
    }
}
