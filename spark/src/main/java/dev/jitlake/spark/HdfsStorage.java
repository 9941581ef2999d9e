package dev.jitlake.spark;

import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A lake on HDFS, whose rename is atomic and does not overwrite. */
final class HdfsStorage extends HadoopStorage {
    HdfsStorage(FileSystem store, Path root) {
        super(store, root);
    }

    @Override
    public boolean publish(String path, byte[] content) throws IOException {
        String draft = draftOf(path);
        try {
            try (OutputStream out = create(draft)) {
                out.write(content);
            }
            return store.rename(resolve(draft), resolve(path));
        } finally {
            delete(draft);
        }
    }
}
