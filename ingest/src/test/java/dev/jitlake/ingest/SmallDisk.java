package dev.jitlake.ingest;

import dev.jitlake.lake.storage.Storage;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.atomic.AtomicLong;

/** Real storage that takes only so many more bytes. */
record SmallDisk(Storage disk, AtomicLong free) implements FaultyWrites {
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
}
