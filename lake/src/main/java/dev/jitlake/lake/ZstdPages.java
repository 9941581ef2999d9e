package dev.jitlake.lake;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.apache.parquet.bytes.BytesInput;

/** Compresses pages with zstd-jni directly, in buffers that it keeps; parquet-java's codec factory needs Hadoop. */
final class ZstdPages implements AutoCloseable {
    private static final int LEVEL = 3;

    private final ZstdCompressCtx context = new ZstdCompressCtx().setLevel(LEVEL);
    private final PageBuffer input = new PageBuffer();
    private byte[] output = new byte[0];

    private static final class PageBuffer extends ByteArrayOutputStream {
        byte[] array() {
            return buf;
        }
    }

    /** The result is valid until the next call. */
    BytesInput compress(BytesInput page) throws IOException {
        input.reset();
        page.writeAllTo(input);
        int bound = (int) Zstd.compressBound(input.size());
        if (output.length < bound) {
            output = new byte[bound];
        }
        return BytesInput.from(output, 0, context.compressByteArray(output, 0, bound, input.array(), 0, input.size()));
    }

    @Override
    public void close() {
        context.close();
    }
}
