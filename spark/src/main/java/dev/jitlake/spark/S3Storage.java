package dev.jitlake.spark;

import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.fs.FSDataOutputStreamBuilder;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options.CreateFileOptionKeys;
import org.apache.hadoop.fs.Path;

/** A lake on S3, which decides a race only for a PUT with {@code If-None-Match}. */
final class S3Storage extends HadoopStorage {
    /** By name, since hadoop-aws may be loaded by another class loader than this class. */
    private static final String LOST = "org.apache.hadoop.fs.s3a.RemoteFileChangedException";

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

    private boolean putIfAbsent(String path, byte[] content) throws IOException {
        FSDataOutputStreamBuilder<?, ?> file = store.createFile(resolve(path));
        file.must(CreateFileOptionKeys.FS_OPTION_CREATE_CONDITIONAL_OVERWRITE, true);
        try (OutputStream out = file.build()) {
            out.write(content);
        } catch (IOException e) {
            if (e.getClass().getName().equals(LOST)) {
                return false;
            }
            throw e;
        }
        return true;
    }
}
