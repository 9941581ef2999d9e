package dev.jitlake.ingest.hotspot.jfr.chunk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jitlake.ingest.Fixtures;
import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.IdleThreads;
import dev.jitlake.ingest.reader.Setting;
import dev.jitlake.ingest.reader.Source;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real recordings from a stream that cannot seek. With little room, their chunks are read as very large ones are. */
class ChunksTest {
    private static final int ROOM_FOR_ALL = 1 << 24;
    private static final int LITTLE_ROOM = 20_000;

    private record Reading(List<String> decisions, String damage) {}

    @ParameterizedTest
    @ValueSource(strings = {"zoo-8", "zoo-17", "killed-25/chunk"})
    void aChunkInStretchesHasTheDecisionsThatRecordingFileReads(String name, @TempDir Path folder) throws Exception {
        byte[] recording = Fixtures.bytes(name + ".jfr");
        byte[] copy = recording.clone();
        copy[64] = 0; // Later JDKs refuse the chunk of a killed VM.
        List<String> expected = RecordingFile.readAllEvents(Fixtures.write(folder.resolve("copy.jfr"), copy)).stream()
                .filter(event -> event.getEventType().getName().equals("jdk.CompilerInlining"))
                .map(event -> event.getInt("compileId") + " "
                        + event.<RecordedMethod>getValue("caller").getName() + " " + event.getInt("bci") + " "
                        + event.getString("callee.name"))
                .toList();

        assertThat(read(recording, LITTLE_ROOM).decisions).isNotEmpty().isEqualTo(expected);
    }

    @Test
    void neitherRoomNorThreadsChangeWhatACutRecordingGives() throws Exception {
        byte[] whole = Fixtures.bytes("javac-25.jfr");
        byte[] cut = Arrays.copyOf(whole, whole.length - 100);
        Reading alone = read(cut, ROOM_FOR_ALL);

        assertThat(alone.decisions).isNotEmpty();
        assertThat(alone.damage).isEqualTo("byte " + cut.length + ": the file ends inside a chunk");
        assertThat(withHelpers(() -> read(cut, ROOM_FOR_ALL))).isEqualTo(alone);
        assertThat(withHelpers(() -> read(cut, LITTLE_ROOM))).isEqualTo(alone);
    }

    @Test
    void theFirstOfTwoFaultsIsReportedThoughTheReaderRunsAhead() {
        byte[] damaged = Fixtures.bytes("javac-25.jfr");
        int second = (int) ByteBuffer.wrap(damaged).getLong(8);
        Arrays.fill(damaged, second / 2, second / 2 + 1000, (byte) 0);
        damaged[second] = 0;

        assertThatThrownBy(() -> withHelpers(() -> read(damaged, ROOM_FOR_ALL)))
                .cause()
                .isInstanceOf(CorruptTraceException.class)
                .message()
                .doesNotContain("a chunk should start here");
    }

    private static Reading withHelpers(Callable<Reading> reading) throws Exception {
        IdleThreads threads = new IdleThreads(3);
        for (int i = 0; i < 2; i++) {
            new Thread(() -> threads.work(() -> {})).start();
        }
        FutureTask<Reading> task = new FutureTask<>(reading);
        threads.work(() -> {
            while (IdleThreads.count() < 2) {
                Thread.onSpinWait();
            }
            task.run();
        });
        return task.get();
    }

    private static Reading read(byte[] recording, int room) throws IOException {
        List<String> all = new ArrayList<>();
        Chunks.Reader<List<String>> reader = new Chunks.Reader<>() {
            @Override
            public List<String> decode(Events events) {
                List<String> some = new ArrayList<>();
                events.forEach(event ->
                        event.type().name().equals("jdk.CompilerInlining") ? () -> some.add(decision(event)) : null);
                return some;
            }

            @Override
            public void take(List<String> some) {
                all.addAll(some);
            }
        };
        Source source = new Source(
                "test.jfr", null, recording.length, 0, Setting.NONE, () -> new ByteArrayInputStream(recording));
        try (Content content = source.open()) {
            return new Reading(all, Chunks.read(content, chunk -> reader, room));
        }
    }

    private static String decision(Value event) {
        Value caller = Objects.requireNonNull(event.pooled(event.field("caller")));
        return event.number(event.field("compileId")) + " " + caller.text(caller.field("name")) + " "
                + event.number(event.field("bci")) + " " + event.text(event.field("callee.name"));
    }
}
