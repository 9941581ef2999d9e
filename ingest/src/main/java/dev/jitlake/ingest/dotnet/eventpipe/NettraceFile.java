package dev.jitlake.ingest.dotnet.eventpipe;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.NothingCompleteException;
import java.io.EOFException;
import java.io.IOException;
import org.apache.commons.io.IOUtils;

/** Walks the blocks of a file of version 4, 5 or 6, one block in memory at a time. */
public final class NettraceFile {
    public static final String FORMAT = "nettrace";

    static final int V6_PREAMBLE_BYTES = 20;
    static final int V6_SIZE_MASK = 0xFF_FFFF;

    /** The runtime writes blocks of about 100 KB. */
    private static final int MAX_BLOCK_BYTES = 64 << 20;

    private static final int MAX_NAME_BYTES = 256;
    private static final int MAX_READER_VERSION = 5;
    private static final int V5_PREAMBLE_BYTES = 32;
    private static final int MAGIC_BYTES = 8;
    private static final int END_OF_FILE = 1;
    private static final int BEGIN_OBJECT = 5;
    private static final int END_OBJECT = 6;

    public final TraceHeader header;

    private final Content content;
    private final Payload cursor;
    private byte[] buffer = new byte[256];

    /**
     * What a pass has counted, and how the file ended.
     *
     * @param isRecordedFromOutside whether a tool such as {@code collect-linux} wrote the events, and not the runtime
     */
    public record Totals(
            long events,
            long lostEvents,
            long bytes,
            boolean cutShort,
            boolean hasTrailingBytes,
            boolean isRecordedFromOutside) {}

    /** Reads the start of the file. */
    public NettraceFile(Content content) throws IOException {
        this.content = content;
        this.cursor = new Payload(content.source());
        try {
            fill(V6_PREAMBLE_BYTES);
            cursor.skip(MAGIC_BYTES);
            header = cursor.u32() == 0 ? headerV6() : headerV5();
        } catch (EOFException e) {
            throw new NothingCompleteException(FORMAT, "byte " + content.position() + ": cut short within its header");
        }
    }

    private TraceHeader headerV5() throws IOException {
        fill(V5_PREAMBLE_BYTES - V6_PREAMBLE_BYTES);
        fill(1);
        expect(BEGIN_OBJECT);
        if (!objectName().equals("Trace")) {
            throw cursor.corrupt("the first object is not the trace's header");
        }
        fill(TraceHeader.V5_BYTES + 1);
        return TraceHeader.read(cursor, false);
    }

    private TraceHeader headerV6() throws IOException {
        long version = cursor.u32();
        if (version != 6) {
            throw cursor.corrupt("a nettrace v" + version + " file, and jitlake reads versions 4 to 6");
        } else if (fillBlockV6() != BlocksV6.TRACE) {
            throw cursor.corrupt("the first block is not the trace's header");
        }
        return TraceHeader.read(cursor, true);
    }

    /** Reads all that follows the header. Of a file that is cut short, every complete block is reported. */
    public Totals read(EventListener<?> listener) throws IOException {
        Blocks<?> blocks = header.isVersion6()
                ? new BlocksV6<>(content.source(), header, listener)
                : new BlocksV5<>(content.source(), header, listener);
        boolean isCutShort = false;
        try {
            if (blocks instanceof BlocksV6<?> v6) {
                for (int kind = fillBlockV6(); kind != BlocksV6.END; kind = fillBlockV6()) {
                    v6.read(kind, cursor);
                }
            } else if (blocks instanceof BlocksV5<?> v5) {
                for (fill(1); buffer[0] != END_OF_FILE; fill(1)) {
                    readBlock(v5);
                }
            }
        } catch (EOFException e) {
            isCutShort = true;
        }
        return new Totals(
                blocks.events,
                blocks.lostEvents,
                content.position(),
                isCutShort,
                content.read() >= 0,
                blocks.isRecordedFromOutside);
    }

    /** Points the cursor at the next block, and returns its kind. */
    private int fillBlockV6() throws IOException {
        fill(Integer.BYTES);
        int sizeAndKind = cursor.i32();
        fill(sizeAndKind & V6_SIZE_MASK);
        return sizeAndKind >>> 24;
    }

    private void readBlock(BlocksV5<?> blocks) throws IOException {
        expect(BEGIN_OBJECT);
        String name = objectName();
        fill(Integer.BYTES);
        long size = cursor.u32();
        if (size > MAX_BLOCK_BYTES) {
            throw cursor.corrupt("a block of " + size + " bytes; the limit is " + MAX_BLOCK_BYTES);
        }
        fill((int) -content.position() & 3);
        fill((int) size);
        blocks.read(name, cursor);
        fill(1);
        expect(END_OBJECT);
    }

    /** Reads the type that opens an object. */
    private String objectName() throws IOException {
        fill(2 + 3 * Integer.BYTES);
        expect(BEGIN_OBJECT);
        cursor.skip(1 + Integer.BYTES);
        long readerVersion = cursor.u32();
        long length = cursor.u32();
        if (readerVersion > MAX_READER_VERSION || length > MAX_NAME_BYTES) {
            throw cursor.corrupt("an object of a kind that nettrace 4 and 5 do not have");
        }
        fill((int) length + 1);
        cursor.skip(length);
        expect(END_OBJECT);
        return new String(buffer, 0, (int) length, ISO_8859_1);
    }

    private void expect(int tag) throws CorruptTraceException {
        if (cursor.u8() != tag) {
            throw cursor.corrupt("an object does not " + (tag == END_OBJECT ? "end" : "begin") + " where it should");
        }
    }

    /** @throws EOFException if the file ends before so many bytes */
    private void fill(int count) throws IOException {
        if (count + Payload.PADDING > buffer.length) {
            buffer = new byte[count + count / 4 + Payload.PADDING];
        }
        cursor.reset(buffer, count, content.position());
        IOUtils.readFully(content, buffer, 0, count);
    }
}
