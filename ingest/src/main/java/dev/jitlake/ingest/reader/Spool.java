package dev.jitlake.ingest.reader;

import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.TemporaryFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Holds the parts of a file in a temporary folder, since a run's files are read more than once and in any order. */
public final class Spool implements AutoCloseable {
    private int members;
    private @Nullable Path folder;

    /** Takes the bytes of one member. A failure here is the temporary folder's, not the archive's. */
    public static final class Member implements AutoCloseable {
        private final Path file;
        private final OutputStream out;

        private Member(Path file) throws IOException {
            this.file = file;
            this.out = new ZstdOutputStreamNoFinalizer(Files.newOutputStream(file), 1);
        }

        public void write(byte[] bytes, int length) {
            try {
                out.write(bytes, 0, length);
            } catch (IOException e) {
                throw failure(e);
            }
        }

        public Source.Opener opener() {
            return () -> Files.newInputStream(file);
        }

        @Override
        public void close() {
            try {
                out.close();
            } catch (IOException e) {
                throw failure(e);
            }
        }
    }

    public synchronized Member newMember() {
        try {
            if (folder == null) {
                folder = TemporaryFiles.newFolder("jitlake-");
            }
            Path file = folder.resolve(Integer.toString(members++));
            return TemporaryFiles.beforeExit(() -> new Member(file));
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private static JitlakeException failure(IOException e) {
        return new JitlakeException(
                "cannot unpack a file into " + System.getProperty("java.io.tmpdir") + ": " + JitlakeException.causeOf(e)
                        + "; the lake is intact",
                e);
    }

    @Override
    public synchronized void close() {
        try {
            if (folder != null) {
                TemporaryFiles.delete(folder);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }
}
