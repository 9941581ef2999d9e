package dev.jitlake.lake;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a lake's files live. Paths are relative to the lake and use {@code /}. */
public interface Storage {
    /** A file in a folder. */
    record Entry(String name, long bytes, Instant modified) {}

    static Storage local(Path folder) {
        return new LocalStorage(folder);
    }

    /** Starts a new file, which is durable once the stream is closed. */
    OutputStream create(String path) throws IOException;

    SeekableByteChannel open(String path) throws IOException;

    /** The whole of a small file, or null if there is none. */
    byte @Nullable [] readIfPresent(String path) throws IOException;

    /** Makes a small file appear whole or not at all. Of several writers that race for a path, one gets true. A
     * draft that a killed writer leaves behind has a name that ends in {@code .tmp}. */
    boolean publish(String path, byte[] content) throws IOException;

    /** The files in a folder; none if it does not exist. */
    List<Entry> list(String folder) throws IOException;

    /** Deletes a file if it is there. */
    void delete(String path) throws IOException;

    /** The path as an engine or a user would write it. */
    String location(String path);
}
