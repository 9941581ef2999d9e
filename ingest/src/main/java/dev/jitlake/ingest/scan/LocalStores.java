package dev.jitlake.ingest.scan;

import dev.jitlake.lake.Lake;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/** The file system of this machine. */
enum LocalStores implements Stores {
    INSTANCE;

    private record LocalChild(String name, Path path) implements Child {
        @Override
        public Entry describe() throws IOException {
            return entryOf(path);
        }

        @Override
        public boolean isLink() {
            return Files.isSymbolicLink(path);
        }
    }

    @Override
    public Entry describe(String location) throws IOException {
        return entryOf(Path.of(location).toAbsolutePath().normalize());
    }

    @Override
    public String resolve(String location) throws IOException {
        return Path.of(location).toRealPath().toString();
    }

    private static Entry entryOf(Path path) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
        Kind kind = attributes.isDirectory() ? Kind.FOLDER : attributes.isRegularFile() ? Kind.FILE : Kind.OTHER;
        return new Entry(
                path.toString(),
                kind,
                attributes.size(),
                attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS),
                kind == Kind.FOLDER
                        ? Objects.requireNonNullElse(attributes.fileKey(), path).toString()
                        : "");
    }

    @Override
    public List<Child> list(String folder) throws IOException {
        List<Child> children = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(Path.of(folder))) {
            for (Path entry : entries) {
                children.add(new LocalChild(entry.getFileName().toString(), entry));
            }
        }
        return children;
    }

    @Override
    public InputStream open(String file) throws IOException {
        return Files.newInputStream(Path.of(file));
    }

    @Override
    public Lake lake(String location) {
        return Lake.at(Path.of(location));
    }
}
