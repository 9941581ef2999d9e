package dev.jitlake.lake;

import dev.jitlake.lake.storage.Storage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Path;
import java.util.List;

/** A local folder without links, as a remote store is. A test may alter more. */
class AlteredStorage implements Storage {
    final Storage disk;

    AlteredStorage(Path folder) {
        disk = Storage.local(folder);
    }

    @Override
    public OutputStream create(String path) throws IOException {
        return disk.create(path);
    }

    @Override
    public SeekableByteChannel open(String path) throws IOException {
        return disk.open(path);
    }

    @Override
    public byte[] readIfPresent(String path) throws IOException {
        return disk.readIfPresent(path);
    }

    @Override
    public boolean publish(String path, byte[] content) throws IOException {
        return disk.publish(path, content);
    }

    @Override
    public boolean publishDerived(String path, byte[] content) throws IOException {
        return disk.publishDerived(path, content);
    }

    @Override
    public List<Entry> list(String folder) throws IOException {
        return disk.list(folder);
    }

    @Override
    public boolean exists(String path) throws IOException {
        return disk.exists(path);
    }

    @Override
    public void link(String existing, String path) throws IOException {
        disk.link(existing, path);
    }

    @Override
    public boolean isSameFile(String path, String other) throws IOException {
        return disk.isSameFile(path, other);
    }

    @Override
    public void delete(String path) throws IOException {
        disk.delete(path);
    }

    @Override
    public String location(String path) {
        return disk.location(path);
    }
}
