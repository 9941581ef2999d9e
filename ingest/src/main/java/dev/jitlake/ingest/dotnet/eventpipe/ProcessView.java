package dev.jitlake.ingest.dotnet.eventpipe;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.Source;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A version 6 file whose header is made to name one of its processes as the traced one. Nothing is copied. */
public record ProcessView(Source whole, long pid) implements Source.Opener {
    private static final int BLOCK_AT = NettraceFile.V6_PREAMBLE_BYTES;
    private static final int CONTENT_AT = BLOCK_AT + Integer.BYTES;
    private static final int KEY_COUNT_AT = CONTENT_AT + TraceHeader.COMMON_BYTES;

    @Override
    public InputStream open() throws IOException {
        Content content = whole.open();
        ByteBuffer start = ByteBuffer.wrap(content.readNBytes(CONTENT_AT)).order(ByteOrder.LITTLE_ENDIAN);
        byte[] block = content.readNBytes(start.getInt(BLOCK_AT) & NettraceFile.V6_SIZE_MASK);
        byte[] key = TraceHeader.PID_KEY.getBytes(UTF_8);
        byte[] value = Long.toString(pid).getBytes(UTF_8);
        int added = 2 + key.length + value.length;
        ByteBuffer head = ByteBuffer.allocate(CONTENT_AT + block.length + added).order(ByteOrder.LITTLE_ENDIAN);
        head.put(start).put(block, 0, TraceHeader.COMMON_BYTES + Integer.BYTES);
        head.put((byte) key.length).put(key).put((byte) value.length).put(value);
        head.put(block, TraceHeader.COMMON_BYTES + Integer.BYTES, head.remaining());
        head.putInt(BLOCK_AT, head.getInt(BLOCK_AT) + added).putInt(KEY_COUNT_AT, head.getInt(KEY_COUNT_AT) + 1);
        return new SequenceInputStream(new ByteArrayInputStream(head.array()), content);
    }
}
