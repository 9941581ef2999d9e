package dev.jitlake.ingest.hotspot;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.jitlake.ingest.Fixtures;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.NothingCompleteException;
import dev.jitlake.ingest.reader.Probe;
import dev.jitlake.ingest.reader.Setting;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.CompileStatus;
import java.io.ByteArrayInputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;

/**
 * Cuts and corrupts real traces. The readers are driven directly, so that no failure can hide behind a rejection: the
 * only ones allowed are those that name a cause.
 */
class DamagePropertyIT {
    private static final List<byte[]> LOGS = Stream.of(
                    "c2only-25.log", "badbytes-25.log", "zoo-8.log", "killed-17/hs_c20487_pid20471.log")
            .map(Fixtures::bytes)
            .toList();
    private static final List<byte[]> RECORDINGS = Stream.of(
                    "zoo-8.jfr", "zoo-17.jfr", "zoo-25.jfr", "killed-25/chunk.jfr")
            .map(Fixtures::bytes)
            .toList();

    @Property(tries = 150, seed = "1", shrinking = ShrinkingMode.OFF)
    void aCutLogKeepsExactlyItsInstalledCode(@ForAll @IntRange(max = 3) int which, @ForAll long seed) {
        byte[] whole = LOGS.get(which);
        byte[] cut = Arrays.copyOf(whole, new Random(seed).nextInt(200, whole.length - 20));

        Reading reading = read(cut);

        assertThat(reading.rejection).isNull();
        assertThat(reading.partial).isTrue();
        // A main log names all installed code before its tasks, and a thread's file has only tasks.
        String log = new String(cut, ISO_8859_1).replaceAll("(?m)^<nmethod .*compile_kind='(c2n|cnt)'.*", "");
        assertThat(reading.compiled)
                .isEqualTo(Fixtures.countLines(log, which < 3 ? "<nmethod " : "<task_done success='1'"));
    }

    @Property(tries = 150, seed = "2", shrinking = ShrinkingMode.OFF)
    void aCutRecordingIsPartial(@ForAll @IntRange(max = 3) int which, @ForAll long seed) {
        byte[] whole = RECORDINGS.get(which);

        Reading reading = read(Arrays.copyOf(whole, new Random(seed).nextInt(4, whole.length)));

        assertThat(reading.rejection).isNull();
        assertThat(reading.partial).isTrue();
    }

    @Property(tries = 600, seed = "3", shrinking = ShrinkingMode.OFF)
    void corruptionNeverCrashesOrHangs(@ForAll @IntRange(max = 7) int which, @ForAll long seed) {
        byte[] bytes = (which < 4 ? LOGS.get(which) : RECORDINGS.get(which - 4)).clone();
        Random random = new Random(seed);
        for (int wounds = 1 + random.nextInt(3); wounds > 0; wounds--) {
            int length = 1 + random.nextInt(random.nextBoolean() ? 2 : 400);
            int at = random.nextInt(random.nextInt(5) == 0 ? 500 : bytes.length - length);
            switch (random.nextInt(3)) {
                case 0 -> Arrays.fill(bytes, at, at + length, (byte) random.nextInt(256));
                case 1 -> System.arraycopy(bytes, random.nextInt(bytes.length - length), bytes, at, length);
                default -> System.arraycopy(bytes, at + length, bytes, at, bytes.length - at - length);
            }
        }

        Reading reading = read(bytes);

        assertThat(reading.rejection)
                .matches(cause -> cause == null || cause.matches("(?s)(line|byte) -?[0-9]+: .+"), "names a position");
    }

    private static final class Reading {
        long compiled;
        boolean partial;
        String rejection;
    }

    private static Reading read(byte[] bytes) {
        Source source =
                new Source("damaged", null, bytes.length, 0, Setting.NONE, () -> new ByteArrayInputStream(bytes));
        return assertTimeoutPreemptively(Duration.ofMinutes(1), () -> {
            Reading reading = new Reading();
            try (HotSpot family = new HotSpot()) {
                for (Probe probe : family.probe(source, Arrays.copyOf(bytes, Math.min(bytes.length, 8192)))) {
                    Trace trace = new Trace(source, probe);
                    family.assemble(List.of(trace))
                            .get(0)
                            .read(
                                    row -> reading.compiled +=
                                            row instanceof CompilationRow compile && compile.status == CompileStatus.OK
                                                    ? 1
                                                    : 0,
                                    Map.of());
                    reading.partial |= trace.isPartial();
                }
            } catch (NothingCompleteException e) {
                reading.partial = true;
            } catch (CorruptTraceException e) {
                reading.rejection = e.getMessage();
            }
            return reading;
        });
    }
}
