package dev.jitlake.spark;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.functional.FutureIO;

/** A file of Hadoop's, open for reading. A transfer that breaks off is an error, and never the end of a shorter file. */
final class RemoteFile implements SeekableByteChannel {
    private final FSDataInputStream in;
    private final long size;
    private final byte[] buffer = new byte[1 << 16];
    private long position;
    private boolean open = true;

    RemoteFile(FileSystem store, Path path) throws IOException {
        FileStatus status = store.getFileStatus(path);
        in = FutureIO.awaitFuture(store.openFile(path).withFileStatus(status).build());
        size = status.getLen();
    }

    InputStream stream() {
        return new BufferedInputStream(Channels.newInputStream(this), buffer.length);
    }

    @Override
    public int read(ByteBuffer target) throws IOException {
        if (position >= size) {
            return -1;
        }
        int count;
        try {
            in.seek(position);
            count = in.read(buffer, 0, (int) Math.min(size - position, Math.min(buffer.length, target.remaining())));
        } catch (EOFException e) {
            count = -1;
        }
        if (count < 0) {
            throw new IOException("the transfer broke off at byte " + position + " of " + size);
        }
        target.put(buffer, 0, count);
        position += count;
        return count;
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public SeekableByteChannel position(long next) {
        position = next;
        return this;
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public int write(ByteBuffer source) {
        throw new NonWritableChannelException();
    }

    @Override
    public SeekableByteChannel truncate(long length) {
        throw new NonWritableChannelException();
    }

    @Override
    public boolean isOpen() {
        return open;
    }

    @Override
    public void close() throws IOException {
        open = false;
        in.close();
    }
}
