package dev.jitlake.spark;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.fs.FSDataOutputStreamBuilder;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options.CreateFileOptionKeys;
import org.apache.hadoop.fs.Path;

/** A lake on S3, which decides a race only for a PUT with {@code If-None-Match}. */
final class S3Storage extends HadoopStorage {
    /** By name, since hadoop-aws may be loaded by another class loader than this class. */
    private static final String LOST = "org.apache.hadoop.fs.s3a.RemoteFileChangedException";

    /** As the AWS SDK words it, whose classes may be out of reach as well. */
    private static final String CONFLICT = "Status Code: 409";

    private static final int MAX_ATTEMPTS = 6;
    private static final long FIRST_PAUSE_MS = 25;

    private volatile boolean serverChecked;

    S3Storage(FileSystem store, Path root) {
        super(store, root);
    }

    @Override
    public boolean publish(String path, byte[] content) throws IOException {
        if (!serverChecked) {
            checkServer(draftOf(path));
            serverChecked = true;
        }
        return putIfAbsent(path, content);
    }

    /** Some servers ignore the condition, and would let one commit overwrite another. */
    private void checkServer(String draft) throws IOException {
        byte[] content = {'\n'};
        try {
            putIfAbsent(draft, content);
            if (putIfAbsent(draft, content)) {
                throw new IOException("the server ignores If-None-Match, without which commits can be lost");
            }
        } finally {
            delete(draft);
        }
    }

    /** A conflict says that another request for the name was under way. That may yet fail, so nobody has won. */
    private boolean putIfAbsent(String path, byte[] content) throws IOException {
        for (int attempt = 1; ; attempt++) {
            try {
                put(path, content);
                return true;
            } catch (IOException e) {
                if (!isConflict(e)) {
                    if (e.getClass().getName().equals(LOST)) {
                        return false;
                    }
                    throw e;
                } else if (attempt == MAX_ATTEMPTS) {
                    throw new IOException(
                            "the server answered " + attempt + " attempts with 409 Conflict; try again", e);
                }
            }
            pause(FIRST_PAUSE_MS << (attempt - 1));
        }
    }

    private static boolean isConflict(IOException e) {
        return ExceptionUtils.stream(e)
                .anyMatch(cause -> String.valueOf(cause.getMessage()).contains(CONFLICT));
    }

    /** Of a random length, so that two writers do not meet again. */
    private static void pause(long atLeastMs) throws InterruptedIOException {
        try {
            Thread.sleep(ThreadLocalRandom.current().nextLong(atLeastMs, 2 * atLeastMs));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted between two attempts to commit");
        }
    }

    private void put(String path, byte[] content) throws IOException {
        FSDataOutputStreamBuilder<?, ?> file = store.createFile(resolve(path));
        file.must(CreateFileOptionKeys.FS_OPTION_CREATE_CONDITIONAL_OVERWRITE, true);
        try (OutputStream out = file.build()) {
            out.write(content);
        }
    }
}
