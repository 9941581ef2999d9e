package dev.jitlake.spark;

import dev.jitlake.ingest.scan.Stores;
import dev.jitlake.lake.Lake;
import dev.jitlake.lake.storage.Locations;
import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.UsageException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.SerializableConfiguration;

/**
 * Hadoop's file systems for URLs, and the JDK's for paths: a file then has one name and time whichever engine ingests it,
 * and Hadoop's local file system cannot publish a commit safely.
 */
record HadoopStores(Broadcast<SerializableConfiguration> settings) implements Stores {
    private record Listed(FileStatus status) implements Child {
        @Override
        public String name() {
            return status.getPath().getName();
        }

        @Override
        public Entry describe() {
            return entryOf(status);
        }
    }

    static Lake lake(String location, Supplier<Configuration> settings) {
        if (!Locations.isRemote(location)) {
            return Stores.local().lake(Locations.withoutFileScheme(location));
        }
        Path root = new Path(location);
        try {
            return new Lake(HadoopStorage.at(fileSystem(root, settings.get()), root));
        } catch (IOException e) {
            throw new JitlakeException("cannot open the lake " + location + ": " + JitlakeException.causeOf(e), e);
        }
    }

    private static FileSystem fileSystem(Path path, Configuration settings) throws IOException {
        try {
            return path.getFileSystem(settings);
        } catch (RuntimeException | NoClassDefFoundError e) {
            if (ExceptionUtils.getRootCause(e) instanceof ClassNotFoundException missing) {
                throw new UsageException(path + ": Spark lacks a library for this store (" + missing.getMessage()
                        + "); for S3, add --conf spark.jars.packages=org.apache.hadoop:hadoop-aws:3.4.2");
            }
            throw new IOException(e.getMessage(), e);
        }
    }

    private FileSystem fileSystem(Path path) throws IOException {
        return fileSystem(path, settings.value().value());
    }

    @Override
    public Lake lake(String location) {
        return lake(location, () -> settings.value().value());
    }

    @Override
    public Entry describe(String location) throws IOException {
        if (!Locations.isRemote(location)) {
            return Stores.local().describe(location);
        }
        Path path = new Path(location);
        try {
            return entryOf(fileSystem(path).getFileStatus(path));
        } catch (FileNotFoundException e) {
            throw new NoSuchFileException(location);
        }
    }

    @Override
    public String resolve(String location) throws IOException {
        return Locations.isRemote(location) ? location : Stores.local().resolve(location);
    }

    private static Entry entryOf(FileStatus status) {
        String location = status.getPath().toString();
        return new Entry(
                location,
                status.isDirectory() ? Kind.FOLDER : Kind.FILE,
                status.getLen(),
                TimeUnit.MILLISECONDS.toNanos(status.getModificationTime()),
                location);
    }

    @Override
    public List<Child> list(String folder) throws IOException {
        if (!Locations.isRemote(folder)) {
            return Stores.local().list(folder);
        }
        Path path = new Path(folder);
        List<Child> children = new ArrayList<>();
        for (FileStatus status : fileSystem(path).listStatus(path)) {
            children.add(new Listed(status));
        }
        return children;
    }

    @Override
    public InputStream open(String file) throws IOException {
        if (!Locations.isRemote(file)) {
            return Stores.local().open(file);
        }
        Path path = new Path(file);
        try {
            return new RemoteFile(fileSystem(path), path).stream();
        } catch (FileNotFoundException e) {
            throw new NoSuchFileException(file);
        }
    }
}
