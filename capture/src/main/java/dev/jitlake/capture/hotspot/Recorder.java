package dev.jitlake.capture.hotspot;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import org.apache.commons.io.file.PathUtils;

/** A kind of trace that HotSpot can write. */
public enum Recorder {
    LOG,
    JFR;

    /** Copies our JFR settings into a folder and returns the file. */
    static Path writeJfrSettings(Path folder) throws IOException {
        Path file = folder.resolve("jit.jfc");
        PathUtils.copyFile(Recorder.class.getResource("/dev/jitlake/datasets/jit.jfc"), file);
        return file;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
