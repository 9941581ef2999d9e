package dev.jitlake.ingest.reader;

import com.dynatrace.hash4j.hashing.HashStream128;
import com.dynatrace.hash4j.hashing.HashValue128;
import com.dynatrace.hash4j.hashing.Hashing;
import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdIOException;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.jitlake.schemas.JitlakeException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.Objects;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * A file's uncompressed bytes. A compressed stream that is cut short ends like a file that is cut short; any other
 * failure is a {@link CorruptTraceException} with the position.
 */
public final class Content extends InputStream {
    /** Real traces shrink 5 to 50 times. */
    private static final long MAX_EXPANSION = 500;

    private static final long ALWAYS_ALLOWED_BYTES = 256L << 20;
    private static final int MAX_LAYERS = 4;
    private static final int GZIP_MAGIC = 0x1F8B0800;
    private static final int ZSTD_MAGIC = 0x28B52FFD;

    private final Source source;
    private InputStream in = InputStream.nullInputStream();
    private @Nullable HashStream128 hash;
    private long position;
    private boolean ended;
    private boolean cutShort;

    private Content(Source source) {
        this.source = source;
    }

    static Content of(Source source) throws CorruptTraceException {
        Content content = new Content(source);
        try {
            content.in = source.opener().open();
            for (int layers = 0; content.unwrap(); layers++) {
                if (layers == MAX_LAYERS) {
                    throw new CorruptTraceException(source, "compressed more than " + MAX_LAYERS + " times over");
                }
            }
        } catch (IOException e) {
            content.close();
            content.in = InputStream.nullInputStream();
            content.endOrThrow(e);
        }
        return content;
    }

    /** Refuses a file, or an archive's members together, that grew past all that a real trace does. */
    public static void checkExpansion(Source source, long bytes) throws CorruptTraceException {
        if (bytes > ALWAYS_ALLOWED_BYTES && bytes / MAX_EXPANSION > source.diskBytes()) {
            throw new CorruptTraceException(
                    source,
                    "byte " + bytes,
                    "expands to over " + MAX_EXPANSION
                            + " times its size on disk, the limit; if it is real, unpack it first");
        }
    }

    private boolean unwrap() throws IOException {
        PushbackInputStream peekable = new PushbackInputStream(in, Integer.BYTES);
        in = peekable;
        byte[] start = peekable.readNBytes(Integer.BYTES);
        peekable.unread(start);
        int magic = start.length == Integer.BYTES ? ByteBuffer.wrap(start).getInt() : 0;
        if ((magic & ~0xFF) == GZIP_MAGIC) {
            in = new GZIPInputStream(peekable, 1 << 16);
        } else if (magic == ZSTD_MAGIC) {
            in = new ZstdInputStreamNoFinalizer(peekable);
        }
        return !in.equals(peekable);
    }

    void startHashing() {
        hash = Hashing.xxh3_128().hashStream();
    }

    String hash() {
        HashValue128 value = Objects.requireNonNull(hash).get();
        return HexFormat.of().toHexDigits(value.getMostSignificantBits())
                + HexFormat.of().toHexDigits(value.getLeastSignificantBits());
    }

    public Source source() {
        return source;
    }

    /** How many bytes were read. */
    public long position() {
        return position;
    }

    boolean ended() {
        return ended;
    }

    /** Whether the compressed stream stopped before its end. */
    public boolean cutShort() {
        return cutShort;
    }

    @Override
    public int read() throws CorruptTraceException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws CorruptTraceException {
        if (ended) {
            return -1;
        }
        int count = -1;
        try {
            count = in.read(buffer, offset, length);
        } catch (IOException e) {
            endOrThrow(e);
        }
        if (count < 0) {
            ended = true;
            return -1;
        }
        if (hash != null) {
            hash.putBytes(buffer, offset, count);
        }
        position += count;
        checkExpansion(source, position);
        return count;
    }

    @Override
    public int available() {
        // GZIPInputStream looks for a further member only while its input has bytes available.
        return ended ? 0 : 1;
    }

    private void endOrThrow(IOException e) throws CorruptTraceException {
        if (e instanceof EOFException
                || (e instanceof ZstdIOException zstd
                        && zstd.getErrorCode() == Zstd.errCorruptionDetected()
                        && "Truncated source".equals(zstd.getMessage()))) {
            cutShort = true;
            ended = true;
        } else if (e instanceof CorruptTraceException corrupt) {
            throw new CorruptTraceException(source, String.valueOf(corrupt.getMessage()), corrupt.mayPass());
        } else if (e instanceof ZipException || e instanceof ZstdIOException) {
            throw new CorruptTraceException(source, "byte " + position, "damaged compressed data: " + e.getMessage());
        } else {
            throw new CorruptTraceException(source, "cannot be read: " + JitlakeException.causeOf(e), true);
        }
    }

    @Override
    public void close() {
        try {
            in.close();
        } catch (IOException e) {
            // Nothing is lost when a file that was only read fails to close.
        }
    }
}
