package dev.jitlake.lake.parquet;

import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.apache.parquet.bytes.BytesInput;

/** Compresses pages with zstd-jni directly; parquet-java's codec factory needs Hadoop. */
final class ZstdPages implements AutoCloseable {
    private static final int LEVEL = 3;

    private final ByteArrayOutputStream output = new ByteArrayOutputStream(1 << 16);
    private final ZstdOutputStreamNoFinalizer frames;

    ZstdPages() throws IOException {
        // Few readers check Parquet's own page checksums, but zstd checks a frame's for all of them.
        frames =
                new ZstdOutputStreamNoFinalizer(output, LEVEL).setChecksum(true).setCloseFrameOnFlush(true);
    }

    /** The result is valid until the next call. */
    BytesInput compress(BytesInput page) throws IOException {
        output.reset();
        page.writeAllTo(frames);
        frames.flush();
        return BytesInput.from(output);
    }

    @Override
    public void close() throws IOException {
        frames.close();
    }
}
