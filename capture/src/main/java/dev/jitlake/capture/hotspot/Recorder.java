package dev.jitlake.capture.hotspot;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;

/** A kind of trace that HotSpot can write. */
public enum Recorder {
    LOG,
    JFR;

    /** Copies our JFR settings into a folder and returns the file. */
    static Path writeJfrSettings(Path folder) throws IOException {
        Path file = folder.resolve("jit.jfc");
        try (InputStream settings = Recorder.class.getResourceAsStream("/dev/jitlake/datasets/jit.jfc")) {
            Files.copy(Objects.requireNonNull(settings), file);
        }
        return file;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
