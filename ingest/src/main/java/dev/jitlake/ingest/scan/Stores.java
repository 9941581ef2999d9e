package dev.jitlake.ingest.scan;

import dev.jitlake.lake.Lake;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.List;

/** The file systems that inputs and lakes lie on. A location is a path or a URL, with {@code /} between its parts. */
public interface Stores extends Serializable {
    /** What a location is. */
    enum Kind {
        FILE,
        FOLDER,
        OTHER
    }

    /**
     * A file or folder.
     *
     * @param location absolute and normalised
     * @param key equal for all the links to one folder
     */
    record Entry(String location, Kind kind, long bytes, long modifiedNs, String key) {}

    /** One name in a folder. It is looked at apart from the listing, since that can fail for one name alone. */
    interface Child {
        String name();

        Entry describe() throws IOException;

        default boolean isLink() {
            return false;
        }
    }

    static Stores local() {
        return LocalStores.INSTANCE;
    }

    /** What is at a location; a {@link java.nio.file.NoSuchFileException} if nothing is. */
    Entry describe(String location) throws IOException;

    /** The location with every link in it followed. */
    default String resolve(String location) throws IOException {
        return location;
    }

    List<Child> list(String folder) throws IOException;

    /** A file's bytes; a {@link java.nio.file.NoSuchFileException} if there is none. */
    InputStream open(String file) throws IOException;

    Lake lake(String location);
}
