package dev.jitlake.lake.storage;

import dev.jitlake.schemas.JitlakeException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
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

    /** As {@link #publish}, for a file that can be made again if a power loss damages it. */
    default boolean publishDerived(String path, byte[] content) throws IOException {
        return publish(path, content);
    }

    /** The files in a folder; none if it does not exist. */
    List<Entry> list(String folder) throws IOException;

    /** The names in a folder, at less cost than {@link #list}. Those of folders may be among them. */
    default Set<String> names(String folder) throws IOException {
        return list(folder).stream().map(Entry::name).collect(Collectors.toSet());
    }

    boolean exists(String path) throws IOException;

    /** Whether a file can have a second name. */
    default boolean hasLinks() {
        return false;
    }

    /** Gives a file a second name, which must be free. */
    default void link(String existing, String path) throws IOException {
        throw new UnsupportedOperationException("this store has no links");
    }

    default boolean isSameFile(String path, String other) throws IOException {
        return path.equals(other);
    }

    /** Deletes a file if it is there. */
    void delete(String path) throws IOException;

    /** The path as an engine or a user would write it. */
    String location(String path);

    /** Words a failure of this store for the user. */
    default JitlakeException failure(String verb, IOException e) {
        IOException root = e; // parquet-java wraps it in a dump of what it was writing.
        for (Throwable cause = e; cause != null; cause = cause.getCause()) {
            root = cause instanceof IOException io ? io : root;
        }
        return new JitlakeException(
                "cannot " + verb + " the lake " + location("") + ": " + JitlakeException.causeOf(root)
                        + "; what was committed before is intact",
                e);
    }
}
