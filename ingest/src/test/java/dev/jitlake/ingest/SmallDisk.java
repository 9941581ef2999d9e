package dev.jitlake.ingest;

import dev.jitlake.lake.Storage;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.SeekableByteChannel;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Real storage that takes only so many more bytes. */
record SmallDisk(Storage disk, AtomicLong free) implements Storage {
    private void take(int bytes) throws IOException {
        if (free.addAndGet(-bytes) < 0) {
            throw new IOException("No space left on device");
        }
    }

    @Override
    public OutputStream create(String path) throws IOException {
        return new FilterOutputStream(disk.create(path)) {
            @Override
            public void write(int b) throws IOException {
                take(1);
                out.write(b);
            }
        };
    }

    @Override
    public boolean publish(String path, byte[] content) throws IOException {
        take(content.length);
        return disk.publish(path, content);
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
    public List<Entry> list(String folder) throws IOException {
        return disk.list(folder);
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
