package dev.jitlake.ingest.reader;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A file, or a member of an archive.
 *
 * @param path the file on disk
 * @param member the name inside it, with {@code !/} between the levels of nested archives
 * @param diskBytes size of the file on disk
 * @param modifiedNs its modification time
 */
public record Source(
        String path, @Nullable String member, long diskBytes, long modifiedNs, Setting setting, Opener opener)
        implements Serializable {
    /** Gives the bytes as they are stored, which may be compressed. */
    @FunctionalInterface
    public interface Opener {
        InputStream open() throws IOException;
    }

    /** Fails with a cause. */
    public record Unreadable(String cause) implements Opener, Serializable {
        @Override
        public InputStream open() throws IOException {
            throw new IOException(cause);
        }
    }

    /** The content of a member stays with the process that unpacked it. */
    private Object writeReplace() {
        return opener instanceof Serializable
                ? this
                : new Source(path, member, diskBytes, modifiedNs, setting, new Unreadable("unpacked elsewhere"));
    }

    /** The uncompressed content. */
    public Content open() throws CorruptTraceException {
        return Content.of(this);
    }

    /** A part of this file. */
    public Source inside(String name, Opener content) {
        return new Source(path, member == null ? name : member + "!/" + name, diskBytes, modifiedNs, setting, content);
    }

    /** The same file, with its content taken from elsewhere. */
    public Source reading(Opener content) {
        return new Source(path, member, diskBytes, modifiedNs, setting, content);
    }

    public Source with(Setting other) {
        return new Source(path, member, diskBytes, modifiedNs, other, opener);
    }

    /** The name for messages. */
    public String name() {
        return nameOf(path, member);
    }

    public static String nameOf(String path, @Nullable String member) {
        return member == null ? path : path + "!/" + member;
    }

    /** The name up to its last part. */
    public String folder() {
        return folderOf(name());
    }

    public static String folderOf(String name) {
        return name.substring(0, name.lastIndexOf('/') + 1);
    }

    /** The last part of the name. */
    public String fileName() {
        return name().substring(folder().length());
    }
}
