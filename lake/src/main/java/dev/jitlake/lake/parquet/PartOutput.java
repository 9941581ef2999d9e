package dev.jitlake.lake.parquet;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HexFormat;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;

/** A new file as parquet-java wants it, with its length and checksum taken on the way. */
public final class PartOutput extends PositionOutputStream implements OutputFile {
    private final OutputStream out;
    private final HashStream64 checksum = Hashing.xxh3_64().hashStream();
    private long position;

    public PartOutput(OutputStream out) {
        this.out = out;
    }

    public String checksum() {
        return HexFormat.of().toHexDigits(checksum.getAsLong());
    }

    @Override
    public long getPos() {
        return position;
    }

    @Override
    public void write(int b) throws IOException {
        out.write(b);
        checksum.putByte((byte) b);
        position++;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        out.write(bytes, offset, length);
        checksum.putBytes(bytes, offset, length);
        position += length;
    }

    @Override
    public void close() throws IOException {
        out.close();
    }

    @Override
    public PositionOutputStream create(long blockSizeHint) {
        return this;
    }

    @Override
    public PositionOutputStream createOrOverwrite(long blockSizeHint) {
        return this;
    }

    @Override
    public boolean supportsBlockSize() {
        return false;
    }

    @Override
    public long defaultBlockSize() {
        return 0;
    }
}
