package dev.jitlake.lake;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.jitlake.schemas.TemporaryFiles;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A lake in a local folder. */
final class LocalStorage implements Storage {
    private final Path root;

    LocalStorage(Path root) {
        this.root = root.toAbsolutePath().normalize();
    }

    @Override
    public OutputStream create(String path) throws IOException {
        Path file = root.resolve(path);
        Path folder = Objects.requireNonNull(file.getParent());
        Files.createDirectories(folder);
        FileChannel channel = TemporaryFiles.create(file, () -> FileChannel.open(file, CREATE_NEW, WRITE));
        return new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 16) {
            @Override
            public void close() throws IOException {
                if (channel.isOpen()) {
                    try (channel) {
                        flush();
                        channel.force(true);
                    }
                    sync(folder);
                    // Not only at its commit, which under Spark is another process's.
                    TemporaryFiles.keep(file);
                }
            }
        };
    }

    @Override
    public SeekableByteChannel open(String path) throws IOException {
        return FileChannel.open(root.resolve(path), READ);
    }

    @Override
    public byte @Nullable [] readIfPresent(String path) throws IOException {
        try {
            return Files.readAllBytes(root.resolve(path));
        } catch (NoSuchFileException e) {
            return null;
        }
    }

    @Override
    public boolean publish(String path, byte[] content) throws IOException {
        return TemporaryFiles.beforeExit(() -> publishThroughDraft(path, content));
    }

    private boolean publishThroughDraft(String path, byte[] content) throws IOException {
        String draft = path + "." + Lake.uniqueName() + ".tmp";
        try {
            try (OutputStream out = create(draft)) {
                out.write(content);
            }
            // A link fails if the name is taken; a rename would overwrite it.
            Path published = Files.createLink(root.resolve(path), root.resolve(draft));
            sync(Objects.requireNonNull(published.getParent()));
            return true;
        } catch (FileAlreadyExistsException e) {
            return false;
        } finally {
            delete(draft);
        }
    }

    @Override
    public List<Entry> list(String folder) throws IOException {
        List<Entry> files = new ArrayList<>();
        if (Files.isDirectory(root.resolve(folder))) {
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(root.resolve(folder))) {
                for (Path entry : entries) {
                    try {
                        BasicFileAttributes file = Files.readAttributes(entry, BasicFileAttributes.class);
                        if (file.isRegularFile()) {
                            files.add(new Entry(
                                    entry.getFileName().toString(),
                                    file.size(),
                                    file.lastModifiedTime().toInstant()));
                        }
                    } catch (NoSuchFileException e) {
                        // Its writer has just deleted it.
                    }
                }
            }
        }
        return files;
    }

    @Override
    public void delete(String path) throws IOException {
        Files.deleteIfExists(root.resolve(path));
    }

    @Override
    public String location(String path) {
        return root.resolve(path).toString();
    }

    private static void sync(Path folder) throws IOException {
        try (FileChannel entries = FileChannel.open(folder, READ)) {
            entries.force(true);
        }
    }
}
