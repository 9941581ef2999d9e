package dev.jitlake.lake.storage;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.SYNC;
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
import java.nio.file.NotDirectoryException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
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
        Path folder = folderOf(path);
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
        boolean published = TemporaryFiles.beforeExit(() -> throughDraft(path, content, CREATE_NEW, WRITE, SYNC));
        if (published) {
            sync(folderOf(path));
        }
        return published;
    }

    /** Syncing the Delta logs too would make a small commit take several times as long. */
    @Override
    public boolean publishDerived(String path, byte[] content) throws IOException {
        return TemporaryFiles.beforeExit(() -> throughDraft(path, content, CREATE_NEW, WRITE));
    }

    private boolean throughDraft(String path, byte[] content, OpenOption... options) throws IOException {
        folderOf(path);
        String draft = path + "." + UUID.randomUUID() + ".tmp";
        try {
            Files.write(root.resolve(draft), content, options);
            link(draft, path); // A link fails if the name is taken; a rename would overwrite it.
            return true;
        } catch (FileAlreadyExistsException e) {
            return false;
        } finally {
            delete(draft);
        }
    }

    /** Makes the folder if it is not there. */
    private Path folderOf(String path) throws IOException {
        Path folder = Objects.requireNonNull(root.resolve(path).getParent());
        return Files.isDirectory(folder) ? folder : Files.createDirectories(folder);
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
    public Set<String> names(String folder) throws IOException {
        Set<String> names = new HashSet<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(root.resolve(folder))) {
            entries.forEach(entry -> names.add(entry.getFileName().toString()));
        } catch (NoSuchFileException | NotDirectoryException e) {
            // It has no files, then.
        }
        return names;
    }

    @Override
    public boolean exists(String path) {
        return Files.exists(root.resolve(path));
    }

    @Override
    public boolean hasLinks() {
        return true;
    }

    @Override
    public void link(String existing, String path) throws IOException {
        folderOf(path);
        Files.createLink(root.resolve(path), root.resolve(existing));
    }

    @Override
    public boolean isSameFile(String path, String other) throws IOException {
        return Files.isSameFile(root.resolve(path), root.resolve(other));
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
