package dev.jitlake.spark;

import dev.jitlake.lake.storage.Storage;
import dev.jitlake.schemas.UsageException;
import java.io.BufferedOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.StreamCapabilities;
import org.jspecify.annotations.Nullable;

/** A lake on one of Hadoop's file systems. They differ in how one of several writers wins a name. */
abstract sealed class HadoopStorage implements Storage permits HdfsStorage, S3Storage {
    final FileSystem store;
    private final Path root;

    HadoopStorage(FileSystem store, Path root) {
        this.store = store;
        this.root = store.makeQualified(root);
    }

    static HadoopStorage at(FileSystem store, Path root) {
        return switch (root.toUri().getScheme()) {
            case "hdfs" -> new HdfsStorage(store, root);
            case "s3a" -> new S3Storage(store, root);
            default -> throw new UsageException(root + ": a lake can be a folder, or an hdfs:// or s3a:// URL");
        };
    }

    @Override
    public OutputStream create(String path) throws IOException {
        FSDataOutputStream file = store.create(resolve(path));
        return new BufferedOutputStream(file, 1 << 16) {
            private boolean closed;

            @Override
            public void close() throws IOException {
                if (!closed) {
                    closed = true;
                    try (file) {
                        flush();
                        if (file.hasCapability(StreamCapabilities.HSYNC)) {
                            file.hsync();
                        }
                    }
                }
            }
        };
    }

    @Override
    public SeekableByteChannel open(String path) throws IOException {
        try {
            return new RemoteFile(store, resolve(path));
        } catch (FileNotFoundException e) {
            throw new NoSuchFileException(location(path));
        }
    }

    @Override
    public byte @Nullable [] readIfPresent(String path) throws IOException {
        try (InputStream in = new RemoteFile(store, resolve(path)).stream()) {
            return in.readAllBytes();
        } catch (FileNotFoundException e) {
            return null;
        }
    }

    @Override
    public List<Entry> list(String folder) throws IOException {
        try {
            return Arrays.stream(store.listStatus(resolve(folder)))
                    .filter(FileStatus::isFile)
                    .map(file -> new Entry(
                            file.getPath().getName(), file.getLen(), Instant.ofEpochMilli(file.getModificationTime())))
                    .toList();
        } catch (FileNotFoundException e) {
            return List.of();
        }
    }

    @Override
    public boolean exists(String path) throws IOException {
        return store.exists(resolve(path));
    }

    @Override
    public void delete(String path) throws IOException {
        store.delete(resolve(path), false);
    }

    @Override
    public String location(String path) {
        return resolve(path).toString();
    }

    Path resolve(String path) {
        return path.isEmpty() ? root : new Path(root, path);
    }

    static String draftOf(String path) {
        return path + "." + UUID.randomUUID() + ".tmp";
    }
}
