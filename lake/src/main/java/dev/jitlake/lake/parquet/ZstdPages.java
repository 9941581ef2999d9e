package dev.jitlake.lake.parquet;

import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.page.DictionaryPage;

/** Compresses pages with zstd-jni directly; parquet-java's codec factory needs Hadoop. */
final class ZstdPages implements AutoCloseable {
    /** Level 9 gives only a thirtieth less. */
    private static final int LEVEL = 5;

    /** Enough for a page, and small enough to stay in the processor's cache. */
    private static final int HASH_LOG = 19;

    /** Codes have few values, so shorter matches are everywhere and hide the long ones. */
    private static final int MIN_MATCH = 6;

    private final ByteArrayOutputStream output = new ByteArrayOutputStream(1 << 16);
    private final ZstdOutputStreamNoFinalizer frames;

    ZstdPages() throws IOException {
        // Few readers check Parquet's own page checksums, but zstd checks a frame's for all of them.
        frames = new ZstdOutputStreamNoFinalizer(output, LEVEL)
                .setHashLog(HASH_LOG)
                .setMinMatch(MIN_MATCH)
                .setChecksum(true)
                .setCloseFrameOnFlush(true);
    }

    DictionaryPage compress(DictionaryPage page) throws IOException {
        return new DictionaryPage(
                compress(page.getBytes()), page.getUncompressedSize(), page.getDictionarySize(), page.getEncoding());
    }

    BytesInput compress(BytesInput page) throws IOException {
        output.reset();
        page.writeAllTo(frames);
        frames.flush();
        return BytesInput.from(output.toByteArray());
    }

    @Override
    public void close() throws IOException {
        frames.close();
    }
}
