package dev.jitlake.capture.files;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import jdk.jfr.EventType;
import jdk.jfr.consumer.RecordingFile;

/**
 * Blanks the environment in a JFR file. All recordings of a VM share their chunks, so ours gets these events whenever
 * the program keeps one of its own with the stock settings.
 */
final class RecordedEnvironment {
    private static final Set<String> EVENTS = Set.of("jdk.InitialEnvironmentVariable", "jdk.SystemProcess");
    private static final int HEADER_BYTES = 68;
    private static final int SIZE_AT = 8;

    private RecordedEnvironment() {}

    /** In place: an event keeps its size and time, and its other fields become zeros, which read as null. */
    static void erase(Path file) throws IOException {
        if (Files.size(file) == 0) {
            return;
        }
        try (FileChannel channel = FileChannel.open(file, READ, WRITE)) {
            Set<Long> types = typesIn(file);
            for (long start = 0; start < channel.size(); ) {
                long size = channel.map(FileChannel.MapMode.READ_ONLY, start, HEADER_BYTES)
                        .getLong(SIZE_AT);
                if (size < HEADER_BYTES || size > channel.size() - start) {
                    throw new IOException("the recording is cut short");
                }
                erase(channel.map(FileChannel.MapMode.READ_WRITE, start, size), types);
                start += size;
            }
        } catch (RuntimeException | InternalError e) {
            throw new IOException("the recording is damaged", e);
        }
    }

    private static Set<Long> typesIn(Path file) throws IOException {
        try (RecordingFile recording = new RecordingFile(file)) {
            return recording.readEventTypes().stream()
                    .filter(type -> EVENTS.contains(type.getName()))
                    .map(EventType::getId)
                    .collect(toSet());
        }
    }

    private static void erase(ByteBuffer chunk, Set<Long> types) throws IOException {
        for (int start = HEADER_BYTES; start < chunk.limit(); ) {
            int end = Math.toIntExact(start + varint(chunk.position(start)));
            if (end <= start) {
                throw new IOException("the recording is damaged");
            }
            if (types.contains(varint(chunk))) {
                varint(chunk);
                chunk.put(new byte[end - chunk.position()]);
            }
            start = end;
        }
    }

    private static long varint(ByteBuffer bytes) {
        long value = 0;
        for (int shift = 0; shift < 56; shift += 7) {
            byte next = bytes.get();
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
        return value | (long) bytes.get() << 56;
    }
}
