package dev.jitlake.bench;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jdk.jfr.EventType;
import jdk.jfr.ValueDescriptor;
import jdk.jfr.consumer.RecordingFile;

/**
 * A synthetic recording of any size: a real one again and again, each time later and with higher compile ids. It has no
 * more methods than the real one. No program gives 2 GB in reasonable time, as the whole JDK has too few inlines.
 */
final class SyntheticRecording {
    // Places in a chunk's header.
    private static final int SIZE = 8;
    private static final int LAST_POOL = 16;
    private static final int METADATA = 24;
    private static final int START = 32;
    private static final int DURATION = 40;
    private static final int HEADER_BYTES = 68;

    private static final int METADATA_EVENT = 0;
    private static final int POOL_EVENT = 1;
    private static final String ID = "compileId";

    private final ByteBuffer in;
    private final ByteBuffer out;
    private final ByteBuffer event;

    /** By event type, the fields that come before the compile id. */
    private final Map<Long, List<ValueDescriptor>> beforeId = new HashMap<>();

    private long highestId;

    private SyntheticRecording(Path real) throws IOException {
        in = ByteBuffer.wrap(Files.readAllBytes(real));
        out = ByteBuffer.allocate(2 * in.limit());
        event = ByteBuffer.allocate(in.limit());
        try (RecordingFile recording = new RecordingFile(real)) {
            for (EventType type : recording.readEventTypes()) {
                if (type.getField(ID) != null) {
                    beforeId.put(
                            type.getId(),
                            type.getFields().subList(0, type.getFields().indexOf(type.getField(ID))));
                }
            }
        }
    }

    static void make(Path real, Path file, long bytes) throws IOException {
        try (OutputStream stream = Files.newOutputStream(file)) {
            new SyntheticRecording(real).write(stream, bytes);
        }
    }

    private void write(OutputStream stream, long bytes) throws IOException {
        long end = in.getLong(START);
        for (long written = 0; written < bytes; ) {
            long addedId = highestId;
            long addedNanos = end - in.getLong(START);
            for (in.rewind(); in.hasRemaining(); written += out.position()) {
                copyChunk(addedId);
                out.putLong(START, out.getLong(START) + addedNanos);
                end = out.getLong(START) + out.getLong(DURATION);
                stream.write(out.array(), 0, out.position());
            }
        }
    }

    /** A higher id may take more bytes, so all that points into the chunk is worked out anew. */
    private void copyChunk(long addedId) {
        int end = in.position() + (int) in.getLong(in.position() + SIZE);
        copy(HEADER_BYTES, out.clear());
        int lastPool = 0;
        while (in.position() < end) {
            int eventEnd = in.position() + (int) read();
            event.clear();
            long type = copyNumber();
            if (type == METADATA_EVENT) {
                out.putLong(METADATA, out.position());
            } else if (type == POOL_EVENT) {
                copyNumber(); // Its start,
                copyNumber(); // its duration,
                read(); // and the way back to the one before.
                write(lastPool == 0 ? 0 : lastPool - out.position(), event);
                lastPool = out.position();
            } else if (beforeId.containsKey(type)) {
                beforeId.get(type).forEach(this::copyField);
                long id = read() + addedId;
                highestId = Math.max(highestId, id);
                write(id, event);
            }
            copy(eventEnd - in.position(), event);
            int length = event.position();
            // An event's size counts its own bytes.
            write(length + widthOf(length + widthOf(length)), out);
            out.put(event.flip());
        }
        out.putLong(SIZE, out.position()).putLong(LAST_POOL, lastPool);
    }

    /** A number or a key of a pool; or a text, which HotSpot writes as 3, its length and UTF-8. */
    private void copyField(ValueDescriptor field) {
        if (copyNumber() == 3 && field.getName().equals("failureMessage")) {
            copy((int) copyNumber(), event);
        }
    }

    private void copy(int bytes, ByteBuffer target) {
        target.put(in.array(), in.position(), bytes);
        in.position(in.position() + bytes);
    }

    private long copyNumber() {
        long number = read();
        write(number, event);
        return number;
    }

    /** Seven bits to a byte, and eight in the ninth. */
    private long read() {
        long number = 0;
        for (int shift = 0; shift < 56; shift += 7) {
            byte next = in.get();
            number |= (next & 0x7fL) << shift;
            if (next >= 0) {
                return number;
            }
        }
        return number | (in.get() & 0xffL) << 56;
    }

    private static void write(long number, ByteBuffer target) {
        long rest = number;
        for (int i = 1; i < widthOf(number); i++, rest >>>= 7) {
            target.put((byte) (rest | 0x80));
        }
        target.put((byte) rest);
    }

    private static int widthOf(long number) {
        return Math.min(9, (70 - Long.numberOfLeadingZeros(number | 1)) / 7);
    }
}
