package dev.jitlake.ingest.dotnet.eventpipe;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.CorruptTraceException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Walks the objects of a version 4 or 5 file, one block in memory at a time. */
public final class NettraceFile {
    /** The runtime writes blocks of about 100 KB. */
    private static final int MAX_BLOCK_BYTES = 64 << 20;

    private static final int MAX_NAME_BYTES = 256;
    private static final int MAX_READER_VERSION = 5;
    private static final int PREAMBLE_BYTES = 32;
    private static final int END_OF_FILE = 1;
    private static final int BEGIN_OBJECT = 5;
    private static final int END_OBJECT = 6;

    private final Content content;
    private final Payload cursor;
    private byte[] buffer = new byte[256];

    /** What a pass has counted, and how the file ended. */
    public record Totals(long events, long lostEvents, long bytes, boolean cutShort, boolean hasTrailingBytes) {}

    public NettraceFile(Content content) {
        this.content = content;
        this.cursor = new Payload(content.source());
    }

    /** Reads the start of the file; null if it ends within that. */
    public @Nullable TraceHeader header() throws IOException {
        if (!fill(PREAMBLE_BYTES + 1)) {
            return null;
        }
        cursor.skip(PREAMBLE_BYTES);
        expect(BEGIN_OBJECT);
        String name = objectName();
        if (name != null && !name.equals("Trace")) {
            throw cursor.corrupt("the first object is not the trace's header");
        }
        if (name == null || !fill(TraceHeader.BYTES + 1)) {
            return null;
        }
        return TraceHeader.read(cursor);
    }

    /** Reads all that follows the header. Of a file that is cut short, every complete block is reported. */
    public Totals read(TraceHeader header, EventListener listener) throws IOException {
        Blocks blocks = new Blocks(content.source(), header.pointerBytes(), listener);
        boolean ended = false;
        while (!ended && fill(1)) {
            ended = buffer[0] == END_OF_FILE;
            if (!ended) {
                expect(BEGIN_OBJECT);
                readBlock(blocks);
            }
        }
        long bytes = content.position();
        return new Totals(blocks.events, blocks.lostEvents, bytes, !ended, content.read() >= 0);
    }

    private void readBlock(Blocks blocks) throws IOException {
        String name = objectName();
        if (name == null || !fill(Integer.BYTES)) {
            return;
        }
        long size = cursor.u32();
        if (size > MAX_BLOCK_BYTES) {
            throw cursor.corrupt("a block of " + size + " bytes; the limit is " + MAX_BLOCK_BYTES);
        }
        if (fill((int) -content.position() & 3) && fill((int) size)) {
            blocks.read(name, cursor);
            if (fill(1)) {
                expect(END_OBJECT);
            }
        }
    }

    /** Reads the type that opens an object; null if the file ends within it. */
    private @Nullable String objectName() throws IOException {
        if (!fill(2 + 3 * Integer.BYTES)) {
            return null;
        }
        expect(BEGIN_OBJECT);
        cursor.skip(1 + Integer.BYTES);
        long readerVersion = cursor.u32();
        long length = cursor.u32();
        if (readerVersion > MAX_READER_VERSION || length > MAX_NAME_BYTES) {
            throw cursor.corrupt("an object of a kind that nettrace 4 and 5 do not have");
        }
        if (!fill((int) length + 1)) {
            return null;
        }
        cursor.skip(length);
        expect(END_OBJECT);
        return new String(buffer, 0, (int) length, ISO_8859_1);
    }

    private void expect(int tag) throws CorruptTraceException {
        if (cursor.u8() != tag) {
            throw cursor.corrupt("an object does not " + (tag == END_OBJECT ? "end" : "begin") + " where it should");
        }
    }

    private boolean fill(int count) throws IOException {
        if (count + Payload.PADDING > buffer.length) {
            buffer = new byte[count + count / 4 + Payload.PADDING];
        }
        cursor.reset(buffer, count, content.position());
        return content.readNBytes(buffer, 0, count) == count;
    }
}
